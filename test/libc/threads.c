// Locks in private memory, and the allocator, under contention.
// RUN: %build_plain && %run_test
// RUN: %build_domain -fhive-entry=work && %run_test

#include "check.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum { THREADS = 4, ROUNDS = 2000 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, recursive;
static pthread_cond_t arrival = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int initialised, arrived, under_mutex, under_rwlock;
static char *passed_on;

// Loses counts unless the caller excludes the other threads.
static void count(int *counter) {
  int old = *counter;
  if (old % 16 == 0)
    sched_yield();
  *counter = old + 1;
}

static void initialise(void) { count(&initialised); }

void *work(void *argument) {
  assert(pthread_mutex_trylock(&recursive) == EBUSY);
  assert(pthread_mutex_unlock(&recursive) == EPERM);

  pthread_mutex_lock(&mutex);
  arrived++;
  pthread_cond_broadcast(&arrival);
  while (arrived < THREADS)
    pthread_cond_wait(&arrival, &mutex);
  pthread_mutex_unlock(&mutex);

  pthread_once(&once, initialise);
  assert(initialised == 1);
  for (int round = 0; round < ROUNDS; round++) {
    char *block = calloc(1, round % 100 ? 32 : 70000);
    assert(block[0]++ == 0);
    block = __atomic_exchange_n(&passed_on, block, __ATOMIC_ACQ_REL);
    assert(!block || block[0] == 1);
    free(block);

    pthread_mutex_lock(&mutex);
    count(&under_mutex);
    pthread_mutex_unlock(&mutex);
    pthread_rwlock_wrlock(&rwlock);
    count(&under_rwlock);
    pthread_rwlock_unlock(&rwlock);
    pthread_rwlock_rdlock(&rwlock);
    assert(pthread_rwlock_trywrlock(&rwlock) == EBUSY);
    pthread_rwlock_unlock(&rwlock);
  }
  return argument;
}

static void timeouts(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  pthread_mutex_lock(&mutex);
  assert(pthread_mutex_timedlock(&mutex, &now) == ETIMEDOUT);
  assert(pthread_cond_timedwait(&arrival, &mutex, &now) == ETIMEDOUT);
  assert(pthread_mutex_trylock(&mutex) == EBUSY);
  pthread_mutex_unlock(&mutex);
}

void test(const char *argument) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&recursive, &attributes);
  assert(!pthread_mutex_lock(&recursive) && !pthread_mutex_lock(&recursive));
  assert(pthread_mutex_unlock(&recursive) == 0);

  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, work, &threads[i]) == 0);
  for (int i = 0; i < THREADS; i++) {
    void *result;
    assert(pthread_join(threads[i], &result) == 0 && result == &threads[i]);
  }
  assert(under_mutex == THREADS * ROUNDS && under_rwlock == THREADS * ROUNDS);
  assert(pthread_mutex_unlock(&recursive) == 0);
  assert(pthread_mutex_unlock(&recursive) == EPERM);
  timeouts();
  assert(pthread_cond_destroy(&arrival) == 0);
}
