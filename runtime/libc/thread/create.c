/* Threads whose start routine is private. */
#include "runtime/core/instances/abi.h"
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
};

static struct start *prepare(enum callback_kind kind, void *routine,
                             void *argument) {
  struct start *start = malloc(sizeof *start);
  if (!start)
    return NULL;
  *start = (struct start){HIVE_LOCKED, argument,
                          hive_add_callback(kind, routine, start)};
  if (start->handle)
    return start;
  free(start);
  return NULL;
}

static void release(enum callback_kind kind, struct start *start, void *ticket,
                    bool created) {
  if (created) {
    hive_unlock(&start->lock);
    return;
  }
  if (ticket != start->handle)
    free(ticket);
  free(hive_take_callback(kind, start->handle).argument);
}

static struct callback await(enum callback_kind kind, void *handle) {
  struct callback callback = hive_take_callback(kind, handle);
  struct start *start = callback.argument;
  hive_lock(&start->lock);
  callback.argument = start->argument;
  free(start);
  return callback;
}

CALLBACK_ENTRY void *run_thread(void *handle) {
  struct callback start = await(CALLBACK_THREAD, handle);
  return ((void *(*)(void *))start.function)(start.argument);
}

CALLBACK_ENTRY int run_c11_thread(void *handle) {
  struct callback start = await(CALLBACK_C11_THREAD, handle);
  return ((thrd_start_t)start.function)(start.argument);
}

#if HIVE_FOR_INSTANCES
/* The new thread selects the creator's instance before it enters. */
struct ticket {
  hive_instance instance;
  void *handle;
};

HIVE_IMPORT(free);
HIVE_IMPORT(hive_select);

HIVE_HOST static void *use_ticket(struct ticket *ticket) {
  void *handle = ticket->handle;
  host_hive_select(ticket->instance);
  host_free(ticket);
  return handle;
}

HIVE_HOST static void *start_thread(void *ticket) {
  return run_thread(use_ticket(ticket));
}

HIVE_HOST static int start_c11_thread(void *ticket) {
  return run_c11_thread(use_ticket(ticket));
}

static void *ticket_for(void *handle) {
  struct ticket *ticket = hive_shared_alloc(sizeof *ticket);
  if (!ticket)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  const struct hive_context *self = hive_current_context();
  *ticket = (struct ticket){
      hive_handle(self->generation, hive_current_party(), self->index), handle};
  return ticket;
}
#else
#define start_thread run_thread
#define start_c11_thread run_c11_thread
static void *ticket_for(void *handle) { return handle; }
#endif

int pthread_create(pthread_t *restrict thread,
                   const pthread_attr_t *restrict attributes,
                   void *(*routine)(void *), void *restrict argument) {
  struct start *start = NULL;
  if (IS_OWN_CODE(routine)) {
    start = prepare(CALLBACK_THREAD, (void *)routine, argument);
    if (!start)
      return EAGAIN;
    routine = start_thread;
    argument = ticket_for(start->handle);
  }
  LOANS;
  int error =
      host_pthread_create(OUT(thread), IN(attributes), routine, argument);
  hive_settle(&loans, !error);
  if (start)
    release(CALLBACK_THREAD, start, argument, !error);
  return error;
}

int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
  struct start *start = NULL;
  if (IS_OWN_CODE(routine)) {
    start = prepare(CALLBACK_C11_THREAD, (void *)routine, argument);
    if (!start)
      return thrd_nomem;
    routine = start_c11_thread;
    argument = ticket_for(start->handle);
  }
  LOANS;
  int result = host_thrd_create(OUT(thread), routine, argument);
  hive_settle(&loans, result == thrd_success);
  if (start)
    release(CALLBACK_C11_THREAD, start, argument, result == thrd_success);
  return result;
}
