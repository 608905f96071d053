// A thread has one value of each private thread-local variable, in its signal
// handlers and its keys' destructors too.
//
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

PRI_VAR(1) static _Thread_local volatile int first = 10, pointed_to;
PRI_VAR(1) static volatile int *pointer;
PRI_VAR(2) static _Thread_local volatile int second = 20;
PRI_ENTRY(1) int add_first(int n) { return first += n; }
PRI_ENTRY(2) int add_second(int n) { return second += n; }
PRI_ENTRY(1) void write_through_pointer(void) { *pointer = 7; }

static volatile sig_atomic_t inside;

PRI_ENTRY(1) int spin(void) {
  pointer = &pointed_to;
  for (int start = first; first == start;)
    inside = 1;
  return pointed_to;
}

static void add_both(int number) {
  add_first(1);
  add_second(1);
}

static void interrupt(int number) {
  // The timer may fire again before it is stopped.
  static volatile sig_atomic_t is_done;
  if (!inside || is_done)
    return;
  is_done = 1;
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  raise(SIGUSR2);
  EXPECT(add_first(0) == 12);
  write_through_pointer();
}

static pthread_key_t key;
static int rounds;

static void destroy(void *value) {
  EXPECT(add_first(1) == 100 + ++rounds);
  if (rounds < 3)
    pthread_setspecific(key, value);
}

static void *end_with_key(void *unused) {
  add_first(90);
  pthread_setspecific(key, &key);
  return NULL;
}

static void add_to_first(int number) { add_first(1); }

int main(void) {
  // The thread's first entry is made by a handler.
  signal(SIGUSR1, add_to_first);
  raise(SIGUSR1);
  EXPECT(add_first(0) == 11);

  // So is its first entry to domain 2, by a handler inside a handler.
  static char alternate[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate},
              NULL);
  struct sigaction nested = {.sa_handler = add_both, .sa_flags = SA_ONSTACK};
  sigaction(SIGUSR2, &nested, NULL);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
  EXPECT(spin() == 7);
  EXPECT(add_first(0) == 12 && add_second(0) == 21);
  raise(SIGUSR2);
  EXPECT(add_first(0) == 13 && add_second(0) == 22);

  pthread_t thread;
  EXPECT(pthread_key_create(&key, destroy) == 0);
  EXPECT(pthread_create(&thread, NULL, end_with_key, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0 && rounds == 3);
}
