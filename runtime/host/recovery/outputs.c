/* Where a sandbox's outputs wait until the entry's front has checked them. */
#include "recovery.h"
#include "runtime/core/report.h"
#include "runtime/domain/boundary/counts.h"

#include <stdio.h>
#include <stdlib.h>

_Thread_local struct __hive_output *__hive_outputs;

/* The spare element lets a condition read an empty output. */
size_t __hive_measure_output(const volatile void *original, __hive_count count,
                             size_t unit, struct __hive_output *output) {
  size_t size = original ? hive_extent((const void *)original, count, unit) : 0;
  *output = (struct __hive_output){.__original = (void *)original,
                                   .__size = size,
                                   .__unit = unit,
                                   .__is_string = count == __HIVE_STRING};
  return original ? hive_stack_room(size, unit) : 0;
}

void *__hive_place_output(struct __hive_output *output, void *stack,
                          size_t start, size_t end) {
  if (!output->__original)
    return NULL;
  size_t size = output->__size, unit = output->__unit;
  output->__start = start;
  output->__end = end < size ? end : size;
  output->__is_allocated = !stack;
  if (stack)
    return output->__room = hive_align_for(stack, unit);
  size_t alignment = unit & -unit;
  if (posix_memalign(&output->__room,
                     alignment > sizeof(void *) ? alignment : sizeof(void *),
                     size + unit))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return output->__room;
}

void __hive_expect_outputs(struct __hive_output *outputs, size_t count) {
  outputs[count].__unit = 0;
  __hive_outputs = outputs;
}

/* A string ends where it did, whatever the sandbox has put there. */
int __hive_has_outputs(const struct __hive_output *output) {
  for (; output->__unit; output++) {
    if (!output->__has_arrived)
      return false;
    if (output->__is_string)
      memset((char *)output->__room + output->__size - output->__unit, 0,
             output->__unit);
  }
  return true;
}

void __hive_commit_output(const struct __hive_output *output) {
  if (output->__size)
    memcpy(output->__original, output->__room, output->__size);
}

void __hive_end_outputs(struct __hive_output *output) {
  __hive_outputs = NULL;
  for (; output->__unit; output++)
    if (output->__is_allocated)
      free(output->__room);
}

void __hive_reject_outputs(const char *sandbox, void *entry, int is_handled) {
  int saved_errno = errno;
  unsigned party = __hive_find_party(sandbox);
  long victim = is_handled ? __hive_discard_sandbox(party) : -1;
  __hive_note_fault(&(struct hive_rewind){
      .kind = HIVE_TRAP_BAD_OUTPUT,
      .culprit = victim < 0 ? hive_handle(0, party, 0) : (uint64_t)victim,
      .pc = (uintptr_t)entry});
  if (!is_handled) {
    char text[512];
    int length = snprintf(text, sizeof text, "a check has failed: ");
    hive_describe_fault(hive_last_fault(), text + length, sizeof text - length);
    hive_report_error(hive_last_fault()->kind, text);
  }
  errno = saved_errno;
  __hive_announce_fault();
}
