/* The only way in which a sandbox's data reaches the host's memory, apart from
 * its result: to the room that the entry's front has set aside. */
#include "calls.h"
#include "runtime/include/hive/wrappers.h"

/* Another domain's variables would fault, and this one's are read-only. */
static bool is_outside_arena(uintptr_t start, size_t size) {
  return size >> HIVE_ARENA_BITS == 0 && !hive_in_arena(start) &&
         !hive_in_arena(start + size);
}

static void copy_bytes(char *to, const char *from, size_t size) {
  enum { STEP = 16 };
  size_t done = 0;
  for (; size - done >= STEP; done += STEP)
    __builtin_memcpy_inline(to + done, from + done, STEP);
  for (; done < size; done++)
    ((volatile char *)to)[done] = from[done];
}

/* On x86-64 the sandbox has had its guards check that the copy is its own. */
uintptr_t hive_deliver(uintptr_t copy, size_t size, struct hive_post *post) {
  begin_change(post, true);
  struct hive_call *call = hive_innermost_call(post);
  volatile struct __hive_output *output =
      (void *)hive_unlabelled(call->outputs);
  if (!output || !is_outside_arena((uintptr_t)output, sizeof *output) ||
      !output->__unit || output->__size != size)
    GIVE_UP_CHANGE(post, HIVE_TRAP_BAD_OUTPUT);

  uintptr_t room = hive_unlabelled((uintptr_t)output->__room);
  size_t start = output->__start, end = output->__end;
  if (start > end || end > size || !is_outside_arena(room, size))
    GIVE_UP_CHANGE(post, HIVE_TRAP_BAD_OUTPUT);
  copy_bytes((char *)room + start,
             (const char *)hive_labelled(copy, post->label) + start,
             end - start);
  output->__has_arrived = true;
  call->outputs += sizeof *output;
  return end_change(post, 0);
}
