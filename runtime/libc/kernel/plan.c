/* Carries out a plan, and checks the replies against it. */
#include "runtime/libc/kernel/plan.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>

void hive_plan_string(struct plan *plan, int index, size_t longest) {
  const char *string = (const char *)plan->exchange->arguments[index];
  if (hive_is_private(string))
    READS(index, hive_least(strnlen(string, longest) + 1, longest));
}

void hive_plan_counted(struct plan *plan, int index, size_t count, size_t unit,
                       enum reply reply) {
  plan->limit = count;
  plan->unit = unit;
  hive_plan_buffer(plan, index, plan->head + count * unit, NULL, reply);
}

void hive_plan_sized(struct plan *plan, int index) {
  long *length = &plan->exchange->arguments[index + 1];
  plan->callers_length = (socklen_t *)*length;
  if (!plan->callers_length)
    return WRITES(index, 0);
  plan->length = *(volatile socklen_t *)plan->callers_length;
  *length = (long)&plan->length;
  READS(index + 1, sizeof plan->length);
  /* The kernel refuses a negative length. */
  hive_plan_buffer(plan, index, plan->length <= INT_MAX ? plan->length : 0,
                   NULL, REPLY_SIZED);
}

/* Linux gives the whole length of what it has cut short, which a caller may
 * trust as a bound. So this gives the length that was stored, as POSIX has it,
 * unless there is no buffer. */
static void take_sized(struct plan *plan, struct part *part) {
  hive_take_back(part + 1, sizeof plan->length);
  hive_take_back(part, plan->length);
  *plan->callers_length =
      part->original ? hive_least(plan->length, part->size) : plan->length;
}

static void check_entries(const char *entries, size_t size) {
  const size_t name = offsetof(struct dirent, d_name);
  for (unsigned short length; size; entries += length, size -= length) {
    hive_require_of_reply(size > name);
    memcpy(&length, entries + offsetof(struct dirent, d_reclen), sizeof length);
    hive_require_of_reply(length > name && length <= size &&
                          memchr(entries + name, '\0', length - name));
  }
}

static void take_events(struct part *part) {
  struct pollfd *own = (struct pollfd *)part->original;
  const struct pollfd *lent = (const struct pollfd *)part->copy;
  for (size_t i = 0; lent && i < part->size / sizeof *own; i++)
    own[i].revents = lent[i].revents;
}

static void take_reply(struct plan *plan, int index, size_t result) {
  struct part *part = &plan->parts[index];
  size_t counted = plan->head + result * plan->unit, size;
  switch (plan->replies[index]) {
  case REPLY_NONE:
    break;
  case REPLY_WHOLE:
    hive_take_back(part, part->size);
    break;
  case REPLY_STRING:
    size = hive_take_back(part, part->size);
    hive_require_of_reply(!size || memchr(part->original, '\0', size));
    break;
  case REPLY_COUNTED:
    hive_take_back(part, counted);
    break;
  case REPLY_NAMES:
    size = hive_take_back(part, counted);
    hive_require_of_reply(!size || !part->original[size - 1]);
    break;
  case REPLY_ENTRIES:
    check_entries(part->original, hive_take_back(part, counted));
    break;
  case REPLY_SIZED:
    take_sized(plan, part);
    break;
  case REPLY_EVENTS:
    take_events(part);
    break;
  }
}

static bool has_private_argument(const struct exchange *exchange) {
  for (int i = 0; i < 6; i++)
    if (hive_is_private((void *)exchange->arguments[i]))
      return true;
  return false;
}

long hive_exchange_flat(struct exchange *exchange) {
  struct plan plan = {exchange, .limit = LONG_MAX};
  if (!hive_plan_call(&plan) && !hive_plan_command(&plan))
    return has_private_argument(exchange)
               ? -EFAULT
               : hive_kernel_public_call(exchange->number, exchange->arguments,
                                         exchange->is_cancellable);

  long result = hive_exchange(exchange, plan.limit);
  for (int i = 0; result >= 0 && i < 6; i++)
    take_reply(&plan, i, result);
  /* An option that does not fit says how much room it needs. */
  if (result == -ERANGE && exchange->number == SYS_getsockopt &&
      hive_take_back(&plan.parts[4], sizeof plan.length))
    *plan.callers_length = plan.length;
  hive_end_exchange(exchange);
  return result;
}
