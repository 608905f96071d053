// Threads, signals, forks, instances that come and go, and rewinds, all at once:
// nothing hangs, leaks or gives a wrong result.
//
// No fork copies a Realm; see run/cca/fork.c.
// UNSUPPORTED: cca
// RUN: %hive_cc -O2 -pthread %s -o %t \
// RUN:   %if x86_64 %{ %if vm %{ -DSIGNAL_PERIOD=20000 %} %} %else %{ -DSIGNAL_PERIOD=20000 %}
// RUN: %run %t 4

#include "Inputs/recovery.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WORKERS = 4, STEPS = 200, PATIENCE = 100 };

// In microseconds. A handler must not outlast it, even on an emulator.
#ifndef SIGNAL_PERIOD
#define SIGNAL_PERIOD 500
#endif

HIVE_DOMAIN(client, HIVE_INSTANCES);
HIVE_DOMAIN(parser, HIVE_SANDBOX | HIVE_TRANSIENT);
HIVE_ALLOW(parser, open);

// No fault reaches this domain, so it must count every call.
PRI_VAR(tally) static _Atomic long counted;
PRI_ENTRY(tally) long count(long more) { return counted += more; }
static _Atomic long expected, handled;

static void count_one(void) {
  count(1);
  expected++;
}

static inline int is_heap_sound(unsigned value) {
  size_t size = 1 + value % 3000;
  char *volatile block = memset(malloc(size), (char)value, size);
  int is_sound = block[0] == (char)value && block[size - 1] == (char)value;
  free(block);
  return is_sound;
}

PRI_VAR(client) static unsigned *kept;

PRI_ENTRY(client) HIVE_ON_FAULT(FAILED) long swap(unsigned value, int fails) {
  if (!kept)
    kept = calloc(1, sizeof *kept + value % 500);
  unsigned before = *kept;
  *kept = value;
  count_one();
  return fails ? crash() : before;
}

PRI_ENTRY(client) HIVE_ON_FAULT(FAILED) int share(unsigned value, int fails) {
  return fails ? crash() : is_heap_sound(value);
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int churn(unsigned value, int fails) {
  return fails ? crash() : is_heap_sound(value);
}

PRI_VAR(parser) static int calls;

PRI_ENTRY(parser)
HIVE_ON_FAULT(FAILED)
HIVE_ENSURES(result == 1)
int parse(unsigned value, HIVE_OUT(1) unsigned *out) {
  *out = value;
  if (value % 4 == 0)
    open("/dev/null", O_RDONLY);
  if (value % 7 == 0)
    abort();
  return value % 11 ? is_heap_sound(value) && !calls++ : 2;
}

static hive_instance shared;

static void on_signal(int number) {
  count_one();
  handled++;
}

static void use_own_instance(unsigned value) {
  hive_instance own = hive_create("client");
  EXPECT(hive_select(own) == 0);
  EXPECT(swap(value, 0) == 0 && swap(1, 0) == value);
  if (value % 3 == 0)
    EXPECT(swap(2, 1) == FAILED && is_fault("crash", "client") && !swap(3, 0));
  EXPECT(hive_destroy(own) == 0);
}

static void check_shared(int result, int fails, const char *domain) {
  EXPECT(is_fault("discarded", domain) ||
         (fails ? is_fault("crash", domain) : result == 1));
}

static void step(unsigned value) {
  use_own_instance(value);
  int fails = value % 29 == 0;
  EXPECT(hive_select(shared) == 0);
  check_shared(share(value, fails), fails, "client");
  fails = value % 31 == 0;
  check_shared(churn(value, fails), fails, "box");

  unsigned out = 0;
  int is_good = value % 7 && value % 11;
  EXPECT(parse(value, &out) == (is_good ? 1 : FAILED));
  EXPECT(out == (is_good ? value : 0));
}

static _Atomic int working;

static void *work(void *seed) {
  unsigned state = (size_t)seed;
  for (int i = 0; i < STEPS; i++)
    step(rand_r(&state));
  working--;
  return NULL;
}

static void fork_and_work(unsigned seed) {
  pid_t child = fork();
  if (!child) {
    alarm(PATIENCE);
    for (unsigned i = 0; i < 32; i++)
      step(seed + i);
    _exit(0);
  }
  int status;
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

static void run_round(unsigned round) {
  alarm(PATIENCE);
  pthread_t threads[WORKERS];
  working = WORKERS;
  for (size_t i = 0; i < WORKERS; i++)
    EXPECT(!pthread_create(&threads[i], NULL, work,
                           (void *)(round * WORKERS + i)));
  for (unsigned turn = 0; working; turn++) {
    pthread_kill(threads[turn % WORKERS], SIGUSR1);
    if (turn == round % 8)
      fork_and_work(round);
    usleep(SIGNAL_PERIOD);
  }
  for (size_t i = 0; i < WORKERS; i++)
    pthread_join(threads[i], NULL);
  EXPECT(count(0) == expected);
}

static long resident_pages(void) {
  char line[128];
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(fgets(line, sizeof line, file));
  fclose(file);
  return strtol(strchr(line, ' '), NULL, 10);
}

int main(int argc, char **argv) {
  signal(SIGUSR1, on_signal);
  shared = hive_create("client");
  int descriptors = count_descriptors();
  unsigned round = 0;
  long resident[2];
  for (int half = 0; half < 2; half++) {
    time_t end = time(NULL) + strtol(argv[1], NULL, 10) / 2;
    do
      run_round(round++);
    while (time(NULL) < end);
    resident[half] = resident_pages();
  }
  printf("%u rounds, %ld signals, resident pages %ld then %ld\n", round,
         (long)handled, resident[0], resident[1]);
  EXPECT(handled && count_descriptors() == descriptors);
#ifdef __x86_64__ // An emulator's own pages count too.
  EXPECT(resident[1] - resident[0] <= 512);
#endif
}
