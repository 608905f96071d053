/* Functions to run at exit. They join the host's list, so the order holds. */
#include "runtime/domain/domain.h"
#include "runtime/libc/process/callbacks.h"

#include <stdlib.h>

int __cxa_atexit(void (*function)(void *), void *argument, void *library);
HIVE_IMPORT(__cxa_atexit);
HIVE_IMPORT(atexit);

HANDLE_ENTRY(void, run_at_exit, (void *handle), (handle), DROP_HANDLE(handle)) {
  ((void (*)(void))hive_take_callback(CALLBACK_AT_EXIT, handle).function)();
}

int atexit(void (*function)(void)) {
  if (!IS_OWN_CODE(function))
    return host_atexit(function);
  void *handle = hive_add_callback(CALLBACK_AT_EXIT, (void *)function, NULL);
  return handle ? host___cxa_atexit(run_at_exit, handle, NULL) : -1;
}

#ifdef __GLIBC__
HIVE_IMPORT(on_exit);

HANDLE_ENTRY(void, run_on_exit, (int status, void *handle), (status, handle),
             DROP_HANDLE(handle)) {
  struct callback callback = hive_take_callback(CALLBACK_ON_EXIT, handle);
  ((void (*)(int, void *))callback.function)(status, callback.argument);
}

int on_exit(void (*function)(int, void *), void *argument) {
  if (!IS_OWN_CODE(function))
    return host_on_exit(function, argument);
  void *handle =
      hive_add_callback(CALLBACK_ON_EXIT, (void *)function, argument);
  return handle ? host_on_exit(run_on_exit, handle) : -1;
}
#endif
