/* Private functions that the host's libc is to call back.
 *
 * The host can only call an entry, so it gets one of the private libc's, and a
 * handle. The function and its argument stay here. The host can thus choose
 * when a callback runs, but not what runs or on what.
 */
#ifndef HIVE_CALLBACKS_H
#define HIVE_CALLBACKS_H

#include "runtime/domain/life.h"

#include <hive.h>
#include <stdlib.h>

#define CALLBACK_ENTRY PRI_ENTRY(__template) static

/* Starts the definition of an entry that has a parameter `handle`.
 *
 * In an instance the handle is a public *ticket*, and the host gets a function
 * that first selects the instance that it names. If that cannot be entered, the
 * function's result is `otherwise`. */
#if HIVE_FOR_INSTANCES
struct ticket {
  uint64_t instance;
  void *slot;
  uint32_t life;
};

struct visit {
  uint64_t instance, before;
};

HIVE_IMPORT(free);
HIVE_IMPORT(__hive_begin_visit);
HIVE_IMPORT(__hive_end_visit);

HIVE_HOST __attribute__((unused)) static void end_visit(struct visit *visit) {
  host___hive_end_visit(visit->instance, visit->before);
}

#define DROP_HANDLE(handle) host_free(handle)

/* NOLINTBEGIN(bugprone-macro-parentheses): these bring their own. */
#define VISITING_ENTRY(type, name, parameters, arguments, otherwise)           \
  CALLBACK_ENTRY type name##_inside parameters;                                \
  HIVE_HOST static type name parameters {                                      \
    __attribute__((cleanup(end_visit))) struct visit visit = {                 \
        ((const struct ticket *)handle)->instance, 0};                         \
    return host___hive_begin_visit(visit.instance, &visit.before)              \
               ? name##_inside arguments                                       \
               : (otherwise);                                                  \
  }                                                                            \
  CALLBACK_ENTRY type name##_inside parameters
#else
#define DROP_HANDLE(handle) ((void)0)
#define VISITING_ENTRY(type, name, parameters, arguments, otherwise)           \
  CALLBACK_ENTRY type name parameters
#endif

/* The same, with that result also for a handle from before a reset. */
#define HANDLE_ENTRY(type, name, parameters, arguments, otherwise)             \
  static type name##_alive parameters;                                         \
  VISITING_ENTRY(type, name, parameters, arguments, otherwise) {               \
    return hive_is_dead_callback(handle) ? (otherwise)                         \
                                         : name##_alive arguments;             \
  }                                                                            \
  static type name##_alive parameters
/* NOLINTEND(bugprone-macro-parentheses) */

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

/* Whether a reset has ended the life that made `handle`. */
bool hive_is_dead_callback(const void *handle);

/* Both end the program with a report unless `handle` is live and of that kind.
 * The second also ends its life. */
void *hive_callback_argument(enum callback_kind kind, const void *handle);
struct callback hive_take_callback(enum callback_kind kind, const void *handle);

#endif
