/* What a system call does with its arguments, if no buffer holds a pointer. */
#ifndef HIVE_PLAN_H
#define HIVE_PLAN_H

#include "runtime/libc/kernel/exchange.h"

#include <sys/socket.h>

/* How much of a buffer the kernel has written, once the call has succeeded. */
enum reply {
  REPLY_NONE,
  REPLY_WHOLE,
  REPLY_STRING,  /* Up to a NUL. */
  REPLY_COUNTED, /* `head` bytes, and as many units as the result says. */
  REPLY_NAMES,   /* Counted, and ending in a NUL. */
  REPLY_ENTRIES, /* Counted, and made of directory entries. */
  REPLY_SIZED,   /* What the socklen_t in the next argument says. */
  REPLY_EVENTS,  /* The revents of each struct pollfd. */
};

struct plan {
  struct exchange *exchange;
  struct part parts[6]; /* By argument. */
  enum reply replies[6];
  size_t limit; /* Of the result. */
  size_t unit, head;
  socklen_t length, *callers_length;
};

/* Each of these describes the argument at `index`. */
static inline void hive_plan_buffer(struct plan *plan, int index, size_t size,
                                    hive_copier *send, enum reply reply) {
  hive_add_part(plan->exchange, &plan->parts[index],
                &plan->exchange->arguments[index], size, send);
  plan->replies[index] = reply;
}
void hive_plan_string(struct plan *plan, int index, size_t longest);
void hive_plan_counted(struct plan *plan, int index, size_t count, size_t unit,
                       enum reply reply);
void hive_plan_sized(struct plan *plan, int index);

/* Shorthands for those, where `plan` is in scope. */
#define READS(index, size) READS_WITH(index, size, hive_copy_all)
#define READS_WITH(index, size, copier)                                        \
  hive_plan_buffer(plan, index, size, copier, REPLY_NONE)
#define READS_STRING(index) hive_plan_string(plan, index, SIZE_MAX - 1)
#define WRITES(index, size) UPDATES(index, size, NULL)
#define UPDATES(index, size, copier)                                           \
  hive_plan_buffer(plan, index, size, copier, REPLY_WHOLE)
#define FILLS(index, count)                                                    \
  hive_plan_counted(plan, index, count, 1, REPLY_COUNTED)

/* Both return false if they do not know the call. The second is for those
 * whose arguments depend on a command. */
bool hive_plan_call(struct plan *plan);
bool hive_plan_command(struct plan *plan);

#endif
