/* Jumps that land in a domain, or leave one. */
#include "host.h"
#include "runtime/core/jump.h"
#include "runtime/core/thread.h"

#include <setjmp.h>

static const struct hive_door *find_landing_door(unsigned party) {
  struct hive_range doors = hive_loaded_range(__hive_image.doors);
  for (const struct hive_door *door = (const void *)doors.start;
       (uintptr_t)door < doors.end; door++)
    if (door->party == party && (door->flags & HIVE_DOOR_LANDING))
      return door;
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

static void land(uintptr_t site, int value) {
  __hive_enter(find_landing_door(hive_lane_party(site)),
               &(struct hive_landing){site, value});
}

static _Noreturn void land_for_good(uintptr_t site, int value) {
  land(site, value);
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

void __hive_jump_into(uintptr_t site, int value) {
  /* A handler may be on another stack, where the gates would lose their way. */
  uintptr_t sp = __hive_return_to_record(hive_thread_number(site));
  if (sp)
    hive_call_on_stack(land_for_good, site, value, sp);
  land_for_good(site, value);
}

/* runtime/integrity replaces this. */
__attribute__((weak)) void __hive_checked_longjmp(void *buffer, int value) {
  siglongjmp(buffer, value);
}

void __hive_run_cleanup(uintptr_t site) {
  __hive_return_to_record(hive_thread_number(site));
  land(site, 1);
}
