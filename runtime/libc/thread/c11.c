/* <threads.h>. In both libcs its objects are those of <pthread.h>. */
#include <errno.h>
#include <pthread.h>
#include <threads.h>

#define MUTEX(mutex) ((pthread_mutex_t *)(mutex))
#define CONDITION(condition) ((pthread_cond_t *)(condition))

static int outcome(int error) {
  switch (error) {
  case 0:
    return thrd_success;
  case EBUSY:
    return thrd_busy;
  case ENOMEM:
    return thrd_nomem;
  case ETIMEDOUT:
    return thrd_timedout;
  default:
    return thrd_error;
  }
}

int mtx_init(mtx_t *mutex, int kind) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  if (kind & mtx_recursive)
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  return outcome(pthread_mutex_init(MUTEX(mutex), &attributes));
}

void mtx_destroy(mtx_t *mutex) { pthread_mutex_destroy(MUTEX(mutex)); }

int mtx_lock(mtx_t *mutex) { return outcome(pthread_mutex_lock(MUTEX(mutex))); }

int mtx_trylock(mtx_t *mutex) {
  return outcome(pthread_mutex_trylock(MUTEX(mutex)));
}

int mtx_timedlock(mtx_t *mutex, const struct timespec *deadline) {
  return outcome(pthread_mutex_timedlock(MUTEX(mutex), deadline));
}

int mtx_unlock(mtx_t *mutex) {
  return outcome(pthread_mutex_unlock(MUTEX(mutex)));
}

int cnd_init(cnd_t *condition) {
  return outcome(pthread_cond_init(CONDITION(condition), NULL));
}

void cnd_destroy(cnd_t *condition) {
  pthread_cond_destroy(CONDITION(condition));
}

int cnd_signal(cnd_t *condition) {
  return outcome(pthread_cond_signal(CONDITION(condition)));
}

int cnd_broadcast(cnd_t *condition) {
  return outcome(pthread_cond_broadcast(CONDITION(condition)));
}

int cnd_wait(cnd_t *condition, mtx_t *mutex) {
  return outcome(pthread_cond_wait(CONDITION(condition), MUTEX(mutex)));
}

int cnd_timedwait(cnd_t *condition, mtx_t *mutex,
                  const struct timespec *deadline) {
  return outcome(
      pthread_cond_timedwait(CONDITION(condition), MUTEX(mutex), deadline));
}

void call_once(once_flag *flag, void (*routine)(void)) {
  pthread_once((pthread_once_t *)flag, routine);
}

int tss_create(tss_t *key, tss_dtor_t destroy) {
  return outcome(pthread_key_create(key, destroy));
}

void tss_delete(tss_t key) { pthread_key_delete(key); }

void *tss_get(tss_t key) { return pthread_getspecific(key); }

int tss_set(tss_t key, void *value) {
  return outcome(pthread_setspecific(key, value));
}
