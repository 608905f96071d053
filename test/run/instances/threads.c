// More busy threads than tags neither deadlock nor see each other's instances.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t spin
// RUN: %run %t sleep
// RUN: %run %t share
// RUN: %run %t signals

#include "Inputs/clients.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/uio.h>
#include <unistd.h>

enum { THREADS = 24, INSTANCES = 32, VISITS = 1500, SIGNALS = 100 };

static char **argv;
static hive_instance all[INSTANCES];
static atomic_int arrived, handled;
static int pipes[THREADS + 1][2];

PRI_VAR(client) static int name;
PRI_VAR(client) static atomic_int visits;

PRI_ENTRY(client) void set_name(int value) { name = value; }
PRI_ENTRY(client) int count_visits(void) { return visits; }

// Nobody leaves, or even calls out, until everybody is inside.
PRI_ENTRY(client) void spin(int expected) {
  volatile int *block = malloc(sizeof *block), frame[4] = {expected};
  *block = expected;
  arrived++;
  do
    EXPECT(*(volatile int *)&name == expected && *block == expected &&
           frame[expected >> 8] == expected);
  while (arrived < THREADS);
}

// Each waits in the kernel, with a private buffer, for the next.
PRI_ENTRY(client) void relay(int number) {
  int local, *value = number % 2 ? &local : malloc(100000);
  struct iovec vector = {value, sizeof *value};
  arrived++;
  EXPECT((number % 3 ? read(pipes[number][0], value, sizeof *value)
                     : readv(pipes[number][0], &vector, 1)) == sizeof *value);
  *value += name;
  EXPECT(write(pipes[number + 1][1], value, sizeof *value) == sizeof *value);
}

PRI_ENTRY(client) void visit(int expected) {
  int *volatile block = malloc(sizeof *block);
  *block = name;
  for (int i = 0; i < 20; i++)
    EXPECT(*(volatile int *)block == expected);
  free(block);
  visits++;
}

PRI_ENTRY(client) int get_name(void) { return name; }

static void on_timer(int number) {
  int which = handled++ % INSTANCES;
  use(all[which]);
  EXPECT(get_name() == which);
  // Under an emulator, endless signals could leave no time for the work.
  if (handled < SIGNALS)
    ualarm(1000, 0);
}

static void *work(void *argument) {
  int number = (int)(long)argument;
  use(all[number]);
  if (IS("spin"))
    spin(number);
  else if (IS("sleep"))
    relay(number);
  else
    for (int i = 0; i < VISITS * INSTANCES / THREADS; i++) {
      int which = (number * VISITS * INSTANCES / THREADS + i) % INSTANCES;
      use(all[which]);
      visit(which);
    }
  return NULL;
}

int main(int argc, char **arguments) {
  argv = arguments;
  for (int i = 0; i < INSTANCES; i++) {
    all[i] = fresh();
    set_name(i);
  }
  for (int i = 0; i <= THREADS; i++)
    EXPECT(pipe(pipes[i]) == 0);
  sigaction(SIGALRM,
            &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART},
            NULL);
  if (IS("signals"))
    ualarm(1, 0);

  pthread_t threads[THREADS];
  for (long i = 0; i < THREADS; i++)
    EXPECT(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
  sigset_t timer;
  sigemptyset(&timer);
  sigaddset(&timer, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &timer, NULL);
  int value = 0;
  if (IS("sleep")) {
    while (arrived < THREADS)
      usleep(1000);
    EXPECT(write(pipes[0][1], &value, sizeof value) == sizeof value);
    EXPECT(read(pipes[THREADS][0], &value, sizeof value) == sizeof value);
    EXPECT(value == THREADS * (THREADS - 1) / 2);
  }
  for (int i = 0; i < THREADS; i++)
    EXPECT(pthread_join(threads[i], NULL) == 0);

  EXPECT(!IS("spin") || !counters().tags || counters().preemptions > 0);
  EXPECT(!IS("signals") || handled > 0);
  for (int i = 0; i < INSTANCES; i++) {
    use(all[i]);
    EXPECT(count_visits() == (IS("share") || IS("signals") ? VISITS : 0));
    EXPECT(hive_destroy(all[i]) == 0);
  }
}
