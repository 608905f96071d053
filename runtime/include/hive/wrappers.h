/* What the wrappers that the compiler writes need of the runtime. Programs use
 * none of it directly. */
#ifndef HIVE_WRAPPERS_H
#define HIVE_WRAPPERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

__extension__ typedef __int128 __hive_count;
/* One that an entry works out from what its caller says. */
typedef __hive_count __hive_given_count;
#define __HIVE_STRING (-((__hive_count)1 << 100))

struct __hive_copy {
  void *__original, *__copy;
  size_t __size, __unit;
  int __how;
};

/* Where the host awaits one of a sandbox's outputs. A list of them ends with
 * one whose __unit is 0. Only the bytes from __start to __end are wanted. */
struct __hive_output {
  void *__original, *__room;
  size_t __size, __unit, __start, __end;
  int __is_string, __is_allocated, __has_arrived;
};

/* For __how. */
enum { __HIVE_IN = 1, __HIVE_OUT = 2, __HIVE_STRINGS = 4 };

__hive_count __hive_add(__hive_count, __hive_count);
__hive_count __hive_subtract(__hive_count, __hive_count);
__hive_count __hive_multiply(__hive_count, __hive_count);

/* A HIVE_ENSURES fails if the first of these has found a value outside its
 * bounds, which changes the result of the second. */
typedef int __hive_condition;
__extension__ __hive_count __hive_fitting(__hive_count, long long,
                                          unsigned long long);
size_t __hive_overflows(void);

/* Each takes a pointer, and then its count and the size of an element. */
void __hive_check_shared(const volatile void *, __hive_count, size_t);
void __hive_check_own(const volatile void *, __hive_count, size_t, int);
void *__hive_copy_for_entry(const volatile void *, __hive_count, size_t, int,
                            struct __hive_copy *);
void *__hive_copy_for_host(const volatile void *, __hive_count, size_t, int,
                           struct __hive_copy *);
void *__hive_lend(const volatile void *, __hive_count, size_t,
                  const volatile void *, size_t);

/* A sandbox's copies, and the host's room for its outputs, take two steps. The
 * first returns how much stack to give the second, which may be none. */
size_t __hive_measure_copy(const volatile void *, __hive_count, size_t, int,
                           struct __hive_copy *);
void *__hive_make_copy(struct __hive_copy *, void *);
size_t __hive_measure_output(const volatile void *, __hive_count, size_t,
                             struct __hive_output *);
void *__hive_place_output(struct __hive_output *, void *, size_t, size_t);

void __hive_expect_outputs(struct __hive_output *, size_t);
int __hive_has_outputs(const struct __hive_output *);
void __hive_reject_outputs(const char *, void *, int);
void __hive_commit_output(const struct __hive_output *);
void __hive_end_outputs(struct __hive_output *);
int __hive_was_rewound(void);

void __hive_finish_entry_copy(const struct __hive_copy *);
void __hive_finish_host_copy(const struct __hive_copy *);
void *__hive_rebase(const volatile void *, const struct __hive_copy *);
size_t __hive_mix(size_t, const volatile void *, size_t);
size_t __hive_mix_copy(size_t, const struct __hive_copy *);
void *__hive_give(const volatile void *);

void __hive_check_handle(const volatile void *, size_t);
void __hive_issue_handle(const volatile void *, size_t);
void __hive_hold_handle(const volatile void *, size_t, int);
void __hive_start_closing(const volatile void *, size_t);
void __hive_finish_closing(const volatile void *, size_t, int);

void *__hive_adapt(void *, void *);
void *__hive_adapted(void);
void *__hive_unmark(void *);

#ifdef __cplusplus
}
#endif

#endif
