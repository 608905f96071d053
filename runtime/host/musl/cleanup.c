/* Stands in for a domain's cleanup handler, which musl runs by a plain call. */
#include "runtime/core/jump.h"
#include "runtime/core/thread.h"
#include "runtime/host/recovery/recovery.h"

#include <pthread.h>
#include <stdlib.h>

struct stand_in {
  struct __ptcb record;
  uintptr_t site, frame; /* The second is on the host's stack. */
  struct stand_in *outer;
};

static _Thread_local struct stand_in *innermost;

static uintptr_t take_innermost(void) {
  struct stand_in *taken = innermost;
  uintptr_t site = taken->site;
  innermost = taken->outer;
  free(taken);
  return site;
}

static void arrive(void *unused) { __hive_run_cleanup(take_innermost()); }

void __hive_push_cleanup(uintptr_t site, uintptr_t host_sp, bool defer) {
  struct stand_in *stand_in = malloc(sizeof *stand_in);
  if (!stand_in)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  *stand_in = (struct stand_in){.site = site,
                                .frame = (uintptr_t)__builtin_frame_address(0),
                                .outer = innermost};
  innermost = stand_in;
  _pthread_cleanup_push(&stand_in->record, arrive, NULL);
}

void __hive_pop_cleanup(bool defer) {
  _pthread_cleanup_pop(&innermost->record, 0);
  take_innermost();
}

void __hive_drop_cleanups(uintptr_t entry) {
  while (innermost && innermost->frame < entry &&
         hive_thread_number(innermost->site) == __hive_thread_number)
    __hive_pop_cleanup(false);
}
