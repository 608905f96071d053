// The other threads in a domain that is discarded fail cleanly, whatever they are
// doing there. Those outside it notice nothing.
//
// RUN: %each_kind 'ordinary instances sandbox'

#include "Inputs/recovery.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

enum {
  SPIN,
  READ,
  LOCK,
  CONDITION,
  CALL_OUT,
  HANDLER,
  ELSEWHERE,
  SIBLING,
  IDLE,
  WAYS
};

static _Atomic int arrived, released, churning = 1;
static int empty[2], slow[2];
static hive_instance shared, sibling;

PRI_VAR(box) static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;
PRI_VAR(box) static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
PRI_VAR(box) static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
PRI_VAR(box) static _Thread_local int visits;
PRI_VAR(box) static char buffer[16];

HIVE_HOST static void arrive(void) { arrived++; }

HIVE_HOST static void wait_in_host(void) {
  arrived++;
  char byte;
  EXPECT(read(slow[0], &byte, 1) == 1); // NOLINT(bugprone-signal-handler)
}

HIVE_ALLOW(box, arrive);
HIVE_ALLOW(box, wait_in_host);
HIVE_ALLOW(box, read);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int stay(int way) {
  visits++;
  if (way == CALL_OUT) {
    wait_in_host();
    return 0;
  }
  if (way != HANDLER)
    arrive();
  if (way == READ)
    return read(empty[0], buffer, sizeof buffer);
  if (way == LOCK)
    return pthread_mutex_lock(&held);
  if (way == CONDITION)
    return pthread_mutex_lock(&mutex) + pthread_cond_wait(&never, &mutex);
  while (way != SIBLING || !released)
    ;
  return 0;
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int lock(void) {
  return pthread_mutex_trylock(&held);
}
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int visit(void) { return visits++; }
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int fail(void) { return crash(); }
PRI_ENTRY(box) int has_read(void) { return buffer[0]; }

// Nothing may show a state that a reset has torn.
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int work(int value) {
  int *volatile block = malloc(sizeof(int) * (1 + value % 300));
  *block = value;
  pthread_mutex_lock(&mutex);
  int is_whole = !buffer[1]++;
  if (value % 4 == 0)
    arrive();
  is_whole &= !--buffer[1];
  pthread_mutex_unlock(&mutex);
  is_whole &= *block == value;
  free(block);
  return is_whole;
}

PRI_ENTRY(elsewhere) int stay_elsewhere(void) {
  arrived++;
  while (!released)
    ;
  return 0;
}

static void on_signal(int number) { wait_in_host(); }

static void *run(void *argument) {
  int way = (long)argument;
  if (shared)
    EXPECT(hive_select(way == SIBLING ? sibling : shared) == 0);
  if (way == ELSEWHERE || (way == SIBLING && !shared)) {
    EXPECT(visit() == 0 && stay_elsewhere() == 0);
  } else if (way == SIBLING) {
    EXPECT(stay(way) == 0 && visit() == 1);
    return NULL;
  } else if (way == IDLE) {
    EXPECT(visit() == 0);
    wait_in_host();
  } else {
    EXPECT(stay(way) == FAILED && is_fault("discarded", "box"));
  }
  EXPECT(visit() == 0);
  pthread_exit(NULL);
}

static void *churn(void *unused) {
  if (shared)
    EXPECT(hive_select(shared) == 0);
  for (int value = 0; churning; value++) {
    int result = value % 64 == 63 ? fail() : work(value);
    EXPECT(result == 1 || is_fault("discarded", "box") ||
           (value % 64 == 63 && is_fault("crash", "box")));
  }
  return NULL;
}

int main(void) {
  EXPECT(pipe(empty) == 0 && pipe(slow) == 0);
  signal(SIGUSR1, on_signal);
  sibling = open_box();
  shared = open_box();
  EXPECT(lock() == 0);

  pthread_t threads[WAYS];
  for (long way = 0; way < WAYS; way++)
    EXPECT(pthread_create(&threads[way], NULL, run, (void *)way) == 0);
  while (arrived < WAYS - 1)
    usleep(1000);
  usleep(300000);
  pthread_kill(threads[HANDLER], SIGUSR1);
  while (arrived < WAYS)
    usleep(1000);

  EXPECT(fail() == FAILED && is_fault("crash", "box"));
  EXPECT(lock() == 0);
  EXPECT(write(empty[1], "late", 4) == 4 && write(slow[1], "123", 3) == 3);
  released = 1;
  for (int way = 0; way < WAYS; way++)
    pthread_join(threads[way], NULL);
  EXPECT(!has_read());

  for (int i = 0; i < 3; i++)
    EXPECT(pthread_create(&threads[i], NULL, churn, NULL) == 0);
  while (arrived < 3000)
    usleep(1000);
  churning = 0;
  for (int i = 0; i < 3; i++)
    pthread_join(threads[i], NULL);
}
