/* Threads whose start routine is private. */
#include "runtime/domain/boundary/adapters.h"
#include "runtime/domain/lock.h"
#include "runtime/libc/process/callbacks.h"
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

HIVE_IMPORT(pthread_create);
HIVE_IMPORT(thrd_create);

/* Programs count on libc storing a thread's id before the thread runs, so the
 * creator holds the lock until the id has been copied back. */
struct start {
  int lock;
  void *argument, *handle;
  /* An instance waits until the thread is inside, and so counts as its user. */
  int *on_its_way;
};

static struct start *prepare(enum callback_kind kind, void *routine,
                             void *argument) {
  struct start *start = malloc(sizeof *start);
  if (!start)
    return NULL;
  *start = (struct start){HIVE_LOCKED, argument,
                          hive_add_callback(kind, routine, start), NULL};
  if (start->handle)
    return start;
  free(start);
  return NULL;
}

static void release(enum callback_kind kind, struct start *start,
                    bool created) {
  if (!created) {
    free(hive_take_callback(kind, start->handle).argument);
    return;
  }
  int on_its_way = HIVE_LOCKED;
  if (HIVE_FOR_INSTANCES)
    start->on_its_way = &on_its_way;
  hive_unlock(&start->lock);
  if (HIVE_FOR_INSTANCES)
    hive_lock(&on_its_way);
}

static struct callback await(enum callback_kind kind, void *handle) {
  struct callback callback = hive_take_callback(kind, handle);
  struct start *start = callback.argument;
  hive_lock(&start->lock);
  callback.argument = start->argument;
  if (start->on_its_way)
    hive_unlock(start->on_its_way);
  free(start);
  return callback;
}

/* A thread that has no right to enter tries all the same, and is reported. */
VISITING_ENTRY(void *, run_thread, (void *handle), (handle),
               run_thread_inside(handle)) {
  struct callback start = await(CALLBACK_THREAD, handle);
  return ((void *(*)(void *))start.function)(start.argument);
}

VISITING_ENTRY(int, run_c11_thread, (void *handle), (handle),
               run_c11_thread_inside(handle)) {
  struct callback start = await(CALLBACK_C11_THREAD, handle);
  return ((thrd_start_t)start.function)(start.argument);
}

/* A new thread has no selection, so an instance starts it inside even if the
 * routine is an entry. */
static bool starts_inside(void *routine) {
  return IS_OWN_CODE(routine) ||
         (HIVE_FOR_INSTANCES && IS_OWN_CODE(__hive_route(routine)));
}

int pthread_create(pthread_t *restrict thread,
                   const pthread_attr_t *restrict attributes,
                   void *(*routine)(void *), void *restrict argument) {
  struct start *start = NULL;
  if (starts_inside((void *)routine)) {
    start = prepare(CALLBACK_THREAD, (void *)routine, argument);
    if (!start)
      return EAGAIN;
    routine = run_thread;
    argument = start->handle;
  }
  LOANS;
  int error =
      host_pthread_create(OUT(thread), IN(attributes), routine, argument);
  hive_settle(&loans, !error);
  if (start)
    release(CALLBACK_THREAD, start, !error);
  return error;
}

int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
  struct start *start = NULL;
  if (starts_inside((void *)routine)) {
    start = prepare(CALLBACK_C11_THREAD, (void *)routine, argument);
    if (!start)
      return thrd_nomem;
    routine = run_c11_thread;
    argument = start->handle;
  }
  LOANS;
  int result = host_thrd_create(OUT(thread), routine, argument);
  hive_settle(&loans, result == thrd_success);
  if (start)
    release(CALLBACK_C11_THREAD, start, result == thrd_success);
  return result;
}
