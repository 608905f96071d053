// Semaphores, barriers, timed locks and <threads.h> work in private memory, and
// waits on private memory are cancellation points.
// RUN: %build_plain && %run_test
// RUN: %build_domain && %run_test
// RUN: %if aarch64 %{ %build_domain %copying && %run_test %}

#include "check.h"

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <threads.h>
#include <unistd.h>

enum { THREADS = 3, ROUNDS = 200 };

static sem_t items;
static pthread_barrier_t barrier;
static pthread_spinlock_t spin;
static int taken, leaders;

static void *consume(void *unused) {
  for (int round = 1; round <= ROUNDS; round++) {
    assert(sem_wait(&items) == 0 && pthread_spin_lock(&spin) == 0);
    taken++;
    assert(pthread_spin_unlock(&spin) == 0);
    if (pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD)
      leaders++;
    assert(taken == round * THREADS);
    pthread_barrier_wait(&barrier);
  }
  return NULL;
}

static void counting(void) {
  assert(sem_init(&items, 0, 0) == 0 && pthread_spin_init(&spin, 0) == 0);
  assert(pthread_barrier_init(&barrier, NULL, THREADS) == 0);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, consume, NULL) == 0);
  for (int i = 0; i <= THREADS * ROUNDS; i++)
    assert(sem_post(&items) == 0);
  for (int i = 0; i < THREADS; i++)
    assert(pthread_join(threads[i], NULL) == 0);
  int value;
  assert(leaders == ROUNDS && pthread_barrier_destroy(&barrier) == 0);
  assert(sem_getvalue(&items, &value) == 0 && value == 1);
  assert(sem_trywait(&items) == 0);
  assert(sem_trywait(&items) == -1 && errno == EAGAIN);
}

static void deadlines(void) {
  struct timespec past = {1};
  assert(sem_timedwait(&items, &past) == -1 && errno == ETIMEDOUT);
  pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  assert(pthread_rwlock_timedrdlock(&lock, &past) == 0);
  assert(pthread_rwlock_timedwrlock(&lock, &past) == ETIMEDOUT);

  // By the wall clock this has long passed, and by the monotonic one it will.
  pthread_condattr_t attributes;
  pthread_cond_t condition;
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  struct timespec soon, now;
  clock_gettime(CLOCK_MONOTONIC, &soon);
  soon.tv_sec += (soon.tv_nsec += 20000000) / 1000000000;
  soon.tv_nsec %= 1000000000;
  assert(pthread_condattr_init(&attributes) == 0);
  assert(pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) == 0);
  assert(pthread_cond_init(&condition, &attributes) == 0);
  pthread_mutex_lock(&mutex);
  assert(pthread_cond_timedwait(&condition, &mutex, &soon) == ETIMEDOUT);
  clock_gettime(CLOCK_MONOTONIC, &now);
  assert(now.tv_sec > soon.tv_sec || now.tv_nsec >= soon.tv_nsec);

#ifdef __GLIBC__
  pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  assert(!pthread_mutex_lock(&recursive) && !pthread_mutex_trylock(&recursive));
  assert(pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, &soon) == ETIMEDOUT);
#endif
}

static mtx_t guard;
static cnd_t changed;
static tss_t slot;
static int stage;

static void advance(void) { stage++; }
static void destroy(void *value) { stage += *(int *)value; }

static int answer(void *argument) {
  static once_flag once = ONCE_FLAG_INIT;
  assert(tss_set(slot, argument) == thrd_success && tss_get(slot) == argument);
  assert(mtx_lock(&guard) == thrd_success);
  call_once(&once, advance);
  call_once(&once, advance);
  assert(cnd_signal(&changed) == thrd_success);
  assert(mtx_unlock(&guard) == thrd_success);
  return -*(int *)argument;
}

static void standard(void) {
  thrd_t thread;
  int ten = 10, result;
  assert(mtx_init(&guard, mtx_timed) == thrd_success);
  assert(cnd_init(&changed) == thrd_success);
  assert(tss_create(&slot, destroy) == thrd_success);
  assert(mtx_lock(&guard) == thrd_success && mtx_trylock(&guard) == thrd_busy);
  assert(cnd_timedwait(&changed, &guard, &(struct timespec){1}) ==
         thrd_timedout);
  assert(thrd_create(&thread, answer, &ten) == thrd_success);
  while (stage == 0)
    assert(cnd_wait(&changed, &guard) == thrd_success);
  assert(thrd_join(thread, &result) == thrd_success);
  assert(result == -10 && stage == 11);
}

static pthread_mutex_t mutex;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static sem_t started;
static int ends[2], cleaned;

// It fails unless this thread holds the mutex.
static void unlock(void *unused) { cleaned += !pthread_mutex_unlock(&mutex); }

static void wait_for_item(void) { sem_wait(&items); }

static void *block(void *kind) {
  char byte;
  pthread_mutex_lock(&mutex);
  pthread_cleanup_push(unlock, NULL);
  sem_post(&started);
  if (strcmp(kind, "read") == 0)
    read(ends[0], &byte, 1);
  else if (strcmp(kind, "poll") == 0)
    poll(&(struct pollfd){ends[0], POLLIN}, 1, -1);
  else if (strcmp(kind, "semaphore") == 0)
    wait_for_item();
  else if (strcmp(kind, "once") == 0)
    pthread_once(&once, wait_for_item);
  else
    for (;;)
      pthread_cond_wait(&never, &mutex);
  pthread_cleanup_pop(0);
  return NULL;
}

// The request comes most likely during the wait, and then before it. A program's
// first finds a wait that was not ready for one.
static void cancel(char *kind) {
  for (int delay = 10000; delay >= 0; delay -= 10000) {
    pthread_t thread;
    void *result;
    cleaned = 0;
    assert(pthread_create(&thread, NULL, block, kind) == 0);
    assert(sem_wait(&started) == 0 && (!delay || usleep(delay) == 0));
    assert(pthread_cancel(thread) == 0 && pthread_join(thread, &result) == 0);
    assert(result == PTHREAD_CANCELED && cleaned == 1);
  }
}

static void cancellation(void) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
  assert(pthread_mutex_init(&mutex, &attributes) == 0);
  assert(pipe(ends) == 0 && sem_init(&started, 0, 0) == 0);
  cancel("read");
  cancel("poll");
  cancel("semaphore");
  cancel("condition");
  assert(pthread_cond_destroy(&never) == 0);
  cancel("once");
  assert(pthread_once(&once, advance) == 0 && stage == 12);
}

void test(const char *argument) {
  counting();
  deadlines();
  standard();
  cancellation();
}
