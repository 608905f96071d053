// Threads, signal handlers and forks, all at once. No access is lost or missed.
// RUN: %hive_cc -g -O2 -Wno-hive-escape -fhive-survey -pthread %s -o %t
// RUN: %run %t 2> %t.log | FileCheck %s --check-prefix=OUT
// RUN: FileCheck %s < %t.log
// RUN: grep -c 'SUMMARY.* in read_once' %t.log | FileCheck %s --check-prefix=ONCE
// ONCE: {{^}}1{{$}}

#include <hive.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))
enum { THREADS = 4, ROUNDS = 500, CHILDREN = 3 };

PRI_VAR(vault) static struct data {
  volatile int seven;
  atomic_int sum, swaps, ticks;
} private = {.seven = 7};

static struct data *data;
static atomic_int ticks, child_signals;

PRI_ENTRY(vault) struct data *get(void) { return &private; }
PRI_ENTRY(vault) void print(void) {
  printf("%d %d %s\n", private.sum, private.swaps,
         private.ticks == ticks ? "same" : "different");
}
PRI_ENTRY(other) FRAME int peek(void) { return data->seven; }

FRAME int read_once(void) { return data->seven; }

// It rings once, so that a slow machine still gets on.
static void set_timer(long microseconds) {
  struct itimerval timer = {.it_value.tv_usec = microseconds};
  setitimer(ITIMER_REAL, &timer, NULL);
}

static void *work(void *enters) {
  for (int i = 0; i < ROUNDS; i++) {
    if (i % 10 == 0)
      set_timer(20);
    data->sum += enters ? peek() : read_once();
    int old = 0;
    while (!atomic_compare_exchange_weak(&data->swaps, &old, old + 1))
      continue;
  }
  return NULL;
}

static void tick(int number) {
  data->ticks++;
  ticks++;
}

static void count_child(int number) { child_signals++; }

// Its parent has reported one of these places, and not the other.
FRAME static int in_child(void) {
  child_signals = 0;
  int sum = read_once();
  sum += data->seven;
  return sum + child_signals;
}

int main(void) {
  data = get();
  // The program hears nothing of the symbolizer.
  // OUT: 0 signals
  signal(SIGCHLD, count_child);
  read_once();
  printf("%d signals\n", child_signals);
  fflush(stdout);

  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_handler = tick,
                             .sa_flags = SA_RESTART | SA_ONSTACK};
  sigaction(SIGALRM, &action, NULL);
  raise(SIGALRM);

  pthread_t threads[THREADS];
  for (long i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, work, (void *)(i % 2));

  // CHECK-COUNT-3: SURVEY: Hive: 2 distinct violations, 2 in all
  for (int i = 0; i < CHILDREN; i++) {
    if (fork() == 0)
      exit(in_child());
    int status;
    if (wait(&status) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != 14)
      return 1;
  }
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  set_timer(0);

  // OUT-NEXT: 14000 2000 same
  print();
}

// CHECK:     SURVEY: Hive:
// CHECK-DAG: {{^ *}}1001  READ by the host of domain vault, {{.*}} in read_once
// CHECK-DAG: {{^ *}}1000  READ by domain other of domain vault, {{.*}} in peek
// CHECK-DAG: by the host of domain vault, {{.*}} in tick
