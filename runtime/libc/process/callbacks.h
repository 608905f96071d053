/* Private functions that the host's libc is to call back.
 *
 * The host can only call an entry, so it gets one of the private libc's, and a
 * handle. The function and its argument stay here. The host can thus choose
 * when a callback runs, but not what runs or on what.
 */
#ifndef HIVE_CALLBACKS_H
#define HIVE_CALLBACKS_H

#include "runtime/core/abi.h"

#include <hive.h>

#define CALLBACK_ENTRY PRI_ENTRY(__template) static

/* A handle is good for one kind of entry only. */
enum callback_kind {
  CALLBACK_THREAD = 1,
  CALLBACK_C11_THREAD,
  CALLBACK_DESTRUCTOR,
  CALLBACK_AT_EXIT,
  CALLBACK_ON_EXIT,
  CALLBACK_STREAM,
};

struct callback {
  void *function, *argument;
};

/* Whether `function` is one that the host cannot call. */
#define IS_OWN_CODE(function)                                                  \
  hive_in_image(hive_domain(hive_current_party())->code, (uintptr_t)(function))

/* Returns a handle, or NULL if there is no memory. */
void *hive_add_callback(enum callback_kind kind, void *function,
                        void *argument);

/* Both end the program with a report unless `handle` is live and of that kind.
 * The second also ends its life. */
void *hive_callback_argument(enum callback_kind kind, const void *handle);
struct callback hive_take_callback(enum callback_kind kind, const void *handle);

#endif
