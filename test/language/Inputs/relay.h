/* Sends a value over every kind of crossing, as an argument and as a result. */
#ifndef RELAY_H
#define RELAY_H

#include <hive.h>
#include <stdarg.h>

/* name_in(value) goes from the host to domain 1, to domain 2, to the host, and
 * back: first by direct calls, then through pointers. */
#define RELAY(name, type)                                                      \
  type name##_out(type value) { return value; }                                \
  PRI_ENTRY(2) type name##_across(type value) {                                \
    type (*volatile out)(type) = name##_out;                                   \
    return out(name##_out(value));                                             \
  }                                                                            \
  PRI_ENTRY(1) type name##_in(type value) {                                    \
    type (*volatile across)(type) = name##_across;                             \
    return across(name##_across(value));                                       \
  }

/* Defines a function that passes its variadic argument, as `list` or as
 * `value`, to `next`. The integers around it misalign it and check its size. */
#define VARIADIC_STEP(placement, name, type, next)                             \
  placement type name(int before, ...) {                                       \
    va_list list, copy;                                                        \
    va_start(list, before);                                                    \
    va_arg(list, int);                                                         \
    va_copy(copy, list);                                                       \
    type value = va_arg(copy, type);                                           \
    if (va_arg(copy, int) != 3)                                                \
      __builtin_trap();                                                        \
    value = next;                                                              \
    va_end(copy);                                                              \
    va_end(list);                                                              \
    return value;                                                              \
  }

/* name_variadic(value) takes the same way, as a variadic argument and then in a
 * va_list that each side makes for the next. */
#define RELAY_VARIADIC(name, type)                                             \
  type name##_list_out(va_list list) { return va_arg(list, type); }            \
  PRI_ENTRY(2) type name##_list_in(va_list list) {                             \
    return va_arg(list, type);                                                 \
  }                                                                            \
  VARIADIC_STEP(extern, name##_dots_out, type, name##_list_in(list));          \
  VARIADIC_STEP(PRI_FUN(2), name##_lend_out, type, name##_list_out(list));     \
  VARIADIC_STEP(PRI_FUN(1), name##_lend_across, type, name##_list_in(list));   \
  VARIADIC_STEP(PRI_ENTRY(2), name##_dots_across, type,                        \
                name##_dots_out(1, 2, name##_lend_out(1, 2, value, 3), 3));    \
  VARIADIC_STEP(                                                               \
      PRI_ENTRY(1), name##_dots_in, type,                                      \
      name##_dots_across(1, 2, name##_lend_across(1, 2, value, 3), 3));        \
  type name##_variadic(type value) { return name##_dots_in(1, 2, value, 3); }

#endif
