/* Ordinary work comes first, then each libc function that Hive interposes. */
#include "host_kernels.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int compare_words(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_words(const void *job, size_t repeats) {
  char *words[200];
  while (repeats--) {
    for (size_t i = 0; i < COUNT(words); i++)
      require(asprintf(&words[i], "%u", next_random()) > 0, "asprintf");
    qsort(words, COUNT(words), sizeof *words, compare_words);
    for (size_t i = 0; i < COUNT(words); i++)
      free(words[i]);
  }
}

static void hash_table(const void *job, size_t repeats) {
  static unsigned table[4096];
  for (unsigned hash = 1; repeats--;) {
    hash = (hash ^ table[hash % COUNT(table)]++) * 16777619 >> 3;
    KEEP(hash);
  }
}

static void system_call(const void *job, size_t repeats) {
  while (repeats--)
    KEEP(getppid());
}

/* The seccomp filter reads the arguments of these. */
static void control_nothing(const void *job, size_t repeats) {
  while (repeats--)
    KEEP(ioctl(-1, FIONREAD));
}

static void map_page(const void *job, size_t repeats) {
  while (repeats--)
    munmap(mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1);
}

static void jump(const void *job, size_t repeats) {
  jmp_buf buffer;
  for (volatile size_t left = repeats; left; left--)
    if (!setjmp(buffer))
      longjmp(buffer, 1);
}

static void mask_signals(const void *job, size_t repeats) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR2);
  while (repeats--)
    sigprocmask(SIG_BLOCK, &set, NULL);
}

static void ignore(int number) {}

static void take_signal(const void *job, size_t repeats) {
  static bool installed;
  if (!installed)
    installed = signal(SIGUSR1, ignore) != SIG_ERR;
  while (repeats--)
    raise(SIGUSR1);
}

static void *end_at_once(void *argument) { return argument; }

static void start_thread(const void *job, size_t repeats) {
  while (repeats--) {
    pthread_t thread;
    errno = pthread_create(&thread, NULL, end_at_once, NULL);
    require(!errno, "pthread_create");
    pthread_join(thread, NULL);
  }
}

static void wait_for(pid_t child) {
  int status;
  require(child > 0 && waitpid(child, &status, 0) == child && !status,
          "a child process");
}

static void fork_child(const void *job, size_t repeats) {
  while (repeats--) {
    pid_t child = fork();
    if (!child)
      _exit(EXIT_SUCCESS);
    wait_for(child);
  }
}

static void start_program(const void *job, size_t repeats) {
  char *arguments[] = {"/proc/self/exe", NULL};
  while (repeats--) {
    pid_t child = -1;
    errno = posix_spawn(&child, arguments[0], NULL, NULL, arguments, environ);
    wait_for(child);
  }
}

const struct contender host_kernels[] = {
    {.name = "own code", .run = hash_table},
    {.name = "asprintf, qsort, free", .run = sort_words},
    {.name = "system call", .run = system_call},
    {.name = "ioctl", .run = control_nothing},
    {.name = "mmap, munmap", .run = map_page},
    {.name = "setjmp, longjmp", .run = jump},
    {.name = "sigprocmask", .run = mask_signals},
    {.name = "signal handler", .run = take_signal},
    {.name = "thread", .run = start_thread},
    {.name = "fork", .run = fork_child},
    {.name = "start and exit", .run = start_program},
    {0}};
