/* Stands in for a domain's cleanup handler, which musl runs by a plain call. */
#include <pthread.h>

typedef struct __ptcb hive_cleanup_record;
#include "runtime/host/stand_ins.h"

static void arrive(void *unused) { __hive_run_cleanup(remove_innermost()); }

void __hive_push_cleanup(uintptr_t site, uintptr_t host_sp, bool defer) {
  _pthread_cleanup_push(add_stand_in(site, __builtin_frame_address(0)), arrive,
                        NULL);
}

void __hive_pop_cleanup(bool defer) {
  _pthread_cleanup_pop(&innermost->record, 0);
  remove_innermost();
}

void __hive_drop_cleanups(uintptr_t entry) { drop_stand_ins(entry); }
