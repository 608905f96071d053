/* What pthread_cleanup_push and pthread_cleanup_pop expand to. The host's libc
 * cannot read the record that they make, so it is given a stand-in. */
#include "runtime/domain/domain.h"
#include "site.h"

#include <hive.h>
#include <pthread.h>

HIVE_IMPORT(__hive_push_cleanup);
HIVE_IMPORT(__hive_pop_cleanup);

#ifdef __GLIBC__
#include "runtime/monitors/pku/lanes.h"

HIVE_IMPORT(__hive_next_cleanup);

HIVE_TRUSTED_LEAF PRI_FUN(__template) static uintptr_t host_depth(void) {
  return ((const struct hive_lane *)hive_current_lane())->depth;
}

/* glibc's macro has called setjmp, and runs the routine if that returns again.
 */
static void push(const __pthread_unwind_buf_t *buffer, bool defer) {
  host___hive_push_cleanup(hive_named_site(buffer), host_depth(), defer);
}

void __pthread_register_cancel(__pthread_unwind_buf_t *buffer) {
  push(buffer, false);
}

void __pthread_register_cancel_defer(__pthread_unwind_buf_t *buffer) {
  push(buffer, true);
}

void __pthread_unregister_cancel(__pthread_unwind_buf_t *buffer) {
  host___hive_pop_cleanup(false);
}

void __pthread_unregister_cancel_restore(__pthread_unwind_buf_t *buffer) {
  host___hive_pop_cleanup(true);
}

void __pthread_unwind_next(__pthread_unwind_buf_t *buffer) {
  host___hive_next_cleanup();
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

void hive_run_cleanup(struct hive_link *link) {
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}
#else
/* The landing door is in registers.S, which is linked only if it is named. */
__attribute__((used)) static __typeof__(hive_unwind_gates) *const landing_door =
    hive_unwind_gates;

/* musl's record, with a link in place of its pointer to the next. */
struct cleanup {
  void (*routine)(void *);
  void *argument;
  struct hive_link link;
};
_Static_assert(sizeof(struct cleanup) == sizeof(struct __ptcb), "size");

void _pthread_cleanup_push(struct __ptcb *record, void (*routine)(void *),
                           void *argument) {
  struct cleanup *cleanup = (struct cleanup *)record;
  cleanup->routine = routine;
  cleanup->argument = argument;
  hive_link_site(&cleanup->link, HIVE_SITE_CLEANUP);
  host___hive_push_cleanup((uintptr_t)&cleanup->link, 0, false);
}

void _pthread_cleanup_pop(struct __ptcb *record, int run) {
  struct cleanup *cleanup = (struct cleanup *)record;
  host___hive_pop_cleanup(false);
  *hive_innermost_site() = cleanup->link.outer;
  if (run)
    cleanup->routine(cleanup->argument);
}

void hive_run_cleanup(struct hive_link *link) {
  const struct cleanup *cleanup =
      (const void *)((char *)link - offsetof(struct cleanup, link));
  link->kind = HIVE_SITE_UNSET;
  cleanup->routine(cleanup->argument);
}
#endif
