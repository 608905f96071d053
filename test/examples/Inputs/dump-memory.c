/* A library to preload. At SIGPWR the process writes all the memory that its
 * host can read to $DUMP_TO/PID, as an over-read with no bound could send it.
 * The kernel reads with the thread's keys, so private pages give EFAULT. */
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PAGE 4096

/* nginx clears its workers' environment. */
static char folder[PAGE / 2];

/* nginx takes the signal while it waits, so libc is free to use. */
static void dump(int signal_number) {
  char partial[PAGE], whole[PAGE];
  snprintf(partial, sizeof partial, "%s/partial", folder);
  snprintf(whole, sizeof whole, "%s/%d", folder, getpid());
  int out = creat(partial, 0600);
  FILE *maps = fopen("/proc/self/maps", "r");
  if (out < 0 || !maps)
    abort();

  for (char line[PAGE]; fgets(line, sizeof line, maps);) {
    char *rest;
    uintptr_t at = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
    /* A mapping has one key, so its first page speaks for the others. */
    while (at < end && write(out, (void *)at, PAGE) == PAGE)
      at += PAGE;
  }
  fclose(maps);
  close(out);
  rename(partial, whole);
}

__attribute__((constructor)) static void start(void) {
  snprintf(folder, sizeof folder, "%s", getenv("DUMP_TO"));
  sigaction(SIGPWR, &(struct sigaction){.sa_handler = dump}, NULL);
}
