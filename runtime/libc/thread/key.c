/* Thread-specific values. If a key's destructor must run in the domain, the
 * host holds a handle in place of each value. */
#include "runtime/libc/process/callbacks.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

HIVE_IMPORT(free);
HIVE_IMPORT(pthread_getspecific);
HIVE_IMPORT(pthread_setspecific);

typedef void (*destructor)(void *);
static destructor destructors[PTHREAD_KEYS_MAX];

static destructor destructor_of(pthread_key_t key) {
  return key < PTHREAD_KEYS_MAX ? destructors[key] : NULL;
}

HANDLE_ENTRY(void, run_destructor, (void *handle), (handle),
             DROP_HANDLE(handle)) {
  struct callback value = hive_take_callback(CALLBACK_DESTRUCTOR, handle);
  ((destructor)value.function)(value.argument);
}

int pthread_key_create(pthread_key_t *key, destructor destroy) {
  /* The host's free cannot take a private block, and the domain's takes any. */
  if (destroy == host_free)
    destroy = free;
  bool is_private = IS_OWN_CODE(destroy);
  pthread_key_t made = 0;
  int error = ASK_HOST(pthread_key_create, OUT(&made),
                       is_private ? run_destructor : destroy);
  if (error)
    return error;
  if (made >= PTHREAD_KEYS_MAX)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  destructors[made] = is_private ? destroy : NULL;
  *key = made;
  return 0;
}

int pthread_key_delete(pthread_key_t key) {
  if (destructor_of(key)) {
    pthread_setspecific(key, NULL);
    destructors[key] = NULL;
  }
  return ASK_HOST(pthread_key_delete, key);
}

void *pthread_getspecific(pthread_key_t key) {
  void *value = host_pthread_getspecific(key);
  return value && destructor_of(key)
             ? hive_callback_argument(CALLBACK_DESTRUCTOR, value)
             : value;
}

int pthread_setspecific(pthread_key_t key, const void *value) {
  destructor destroy = destructor_of(key);
  if (!destroy)
    return host_pthread_setspecific(key, value);
  void *old = host_pthread_getspecific(key), *handle = NULL;
  if (value) {
    handle =
        hive_add_callback(CALLBACK_DESTRUCTOR, (void *)destroy, (void *)value);
    if (!handle)
      return ENOMEM;
  }
  int error = host_pthread_setspecific(key, handle);
  void *unused = error ? handle : old;
  if (unused)
    hive_take_callback(CALLBACK_DESTRUCTOR, unused);
  return error;
}
