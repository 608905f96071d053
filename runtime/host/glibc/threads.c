/* glibc has two signals of its own, for cancellation and for setuid. Either can
 * arrive inside a domain, so the runtime must take them like any other.
 *
 * glibc installs each handler on first need, with no call that can be
 * interposed, and may send the signal at once. So before the program's first
 * need, a short-lived thread causes the installation.
 */
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

#include <pthread.h>
#include <threads.h>

enum { CANCEL_SIGNAL = 32, SET_ID_SIGNAL = 33 };

static int create_really(pthread_t *thread, const pthread_attr_t *attributes,
                         void *(*start)(void *), void *argument) {
  return HIVE_REAL(pthread_create)(thread, attributes, start, argument);
}

static int cancel_really(pthread_t thread) {
  return HIVE_REAL(pthread_cancel)(thread);
}

static void adopt(int number, void *(*provoke)(void *)) {
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  /* The program's handlers must not run on a thread that it does not know. */
  uint64_t mask = __hive_swap_signal_mask(~HIVE_LIBC_SIGNALS);
  pthread_t thread;
  if (create_really(&thread, NULL, provoke, NULL) == 0)
    pthread_join(thread, NULL);
  __hive_swap_signal_mask(mask);

  struct sigaction action;
  if (__hive_change_action(number, NULL, &action) == 0)
    __hive_change_action(number, &action, NULL);
  pthread_setcancelstate(cancel_state, NULL);
}

static void *do_nothing(void *unused) { return NULL; }

static void *cancel_self(void *unused) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  cancel_really(pthread_self());
  return NULL;
}

static void adopt_set_id(void) { adopt(SET_ID_SIGNAL, do_nothing); }
static void adopt_cancel(void) { adopt(CANCEL_SIGNAL, cancel_self); }

static pthread_once_t first_thread = PTHREAD_ONCE_INIT;

static int create(pthread_t *thread, const pthread_attr_t *attributes,
                  void *(*start)(void *), void *argument) {
  pthread_once(&first_thread, adopt_set_id);
  return create_really(thread, attributes, start, argument);
}
HIVE_INTERPOSE(pthread_create, create);

static int create_c11(thrd_t *thread, thrd_start_t start, void *argument) {
  pthread_once(&first_thread, adopt_set_id);
  return HIVE_REAL(thrd_create)(thread, start, argument);
}
HIVE_INTERPOSE(thrd_create, create_c11);

static int cancel(pthread_t thread) {
  static pthread_once_t first_cancel = PTHREAD_ONCE_INIT;
  pthread_once(&first_cancel, adopt_cancel);
  return cancel_really(thread);
}
HIVE_INTERPOSE(pthread_cancel, cancel);
