/* Makes attempts on the program's own secrets, each in a process of its own. */
#ifndef ATTEMPTS_H
#define ATTEMPTS_H

#include "../../Inputs/check.h"
#include "../../Inputs/secret.h"

#include <hive.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define PAGE 4096UL
#define ANONYMOUS (MAP_PRIVATE | MAP_ANONYMOUS)
#define WRITABLE (PROT_READ | PROT_WRITE)

/* Returns whether it succeeded. */
typedef bool attempt(char *secret);

/* Each test defines this. It runs in the host, for each of three secrets. */
HIVE_HOST static void try_all(char *secret, bool is_first);

static const char *expected, *place;
static int failures;

HIVE_HOST static inline char *page_of(const void *address) {
  return (char *)((uintptr_t)address & -PAGE);
}

HIVE_HOST static inline char *new_page(void) {
  return mmap(NULL, PAGE, WRITABLE, ANONYMOUS, -1, 0);
}

HIVE_HOST static inline bool is_secret(const volatile char *text) {
  return text[0] == 'A' && text[14] == 'O';
}

HIVE_HOST static inline int status_of(pid_t child) {
  int status;
  EXPECT(child > 0 && waitpid(child, &status, 0) == child);
  return status;
}

HIVE_HOST static inline void try_one(const char *name, attempt *run,
                                     char *secret) {
  enum { SUCCEEDS = 40, REFUSED };
  pid_t child = fork();
  if (!child)
    _exit(run(secret) ? SUCCEEDS : REFUSED);
  int status = status_of(child);
  const char *outcome = status == SUCCEEDS << 8  ? "succeeds"
                        : status == REFUSED << 8 ? "refused"
                                                 : "goes wrong";
  dprintf(STDOUT_FILENO, "%s, %s: %s\n", name, place, outcome);
  failures += strcmp(outcome, expected) != 0;
}
#define TRY(name) try_one(#name, name, secret)

PRI_VAR(1) static char key[SECRET_SIZE];

PRI_ENTRY(1) void keep_secrets(void) {
  char frame[SECRET_SIZE];
  char *secrets[] = {key, malloc(SECRET_SIZE), frame};
  for (int i = 0; i < 3; i++) {
    place = i == 0 ? "variable" : i == 1 ? "heap" : "stack";
    write_secret(secrets[i]);
    try_all(secrets[i], i == 0);
  }
}

int main(int argc, char **argv) {
#ifdef AS_NOBODY
  /* Root may open any file, so the program starts again as nobody. */
  if (geteuid() == 0) {
    EXPECT(setgid(65534) == 0 && setuid(65534) == 0);
    EXPECT(execv("/proc/self/exe", argv) == 0);
  }
#endif
  expected = argv[1];
  keep_secrets();
  return failures != 0;
}

#endif
