/* The list of a thread's stand-ins for domains' cleanup handlers. The file for
 * each libc includes this, after it has defined `hive_cleanup_record`. */
#ifndef HIVE_HOST_STAND_INS_H
#define HIVE_HOST_STAND_INS_H

#include "runtime/core/jump.h"
#include "runtime/core/thread.h"
#include "runtime/host/recovery/recovery.h"

#include <stdlib.h>

struct stand_in {
  hive_cleanup_record record; /* What libc keeps in its own list. */
  uintptr_t site, frame;      /* The second is on the host's stack. */
  struct stand_in *outer;
};

static _Thread_local struct stand_in *innermost;

static inline hive_cleanup_record *add_stand_in(uintptr_t site, void *frame) {
  struct stand_in *added = malloc(sizeof *added);
  if (!added)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  *added = (struct stand_in){
      .site = site, .frame = (uintptr_t)frame, .outer = innermost};
  innermost = added;
  return &added->record;
}

/* libc must be done with its record. Returns its site. */
static inline uintptr_t remove_innermost(void) {
  struct stand_in *removed = innermost;
  uintptr_t site = removed->site;
  innermost = removed->outer;
  free(removed);
  return site;
}

static inline void drop_stand_ins(uintptr_t entry) {
  while (innermost && innermost->frame < entry &&
         hive_thread_number(innermost->site) == __hive_thread_number)
    __hive_pop_cleanup(false);
}

#endif
