/* setjmp and longjmp. The compiler gives each call of setjmp a site, and calls
 * __hive_open_sites and __hive_close_sites at the function's start and end. */
#include "runtime/core/instances/abi.h"
#include "runtime/core/thread.h"
#include "runtime/domain/domain.h"
#include "site.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>

HIVE_IMPORT(__hive_checked_longjmp);
HIVE_IMPORT(__hive_jump_into);

void __hive_open_sites(struct hive_site *sites, size_t count) {
  for (size_t i = 0; i < count; i++)
    hive_link_site(&sites[i].link, HIVE_SITE_UNSET);
}

/* __hive_close_sites has dropped their saves. */
void hive_finish_close(const struct hive_site *sites) {
  *hive_innermost_site() = sites->link.outer;
}

/* __hive_setjmp has saved the registers. */
int hive_finish_setjmp(struct hive_site *site, void *buffer, int save_mask) {
  site->innermost = *hive_innermost_site();
  site->has_mask = save_mask;
  if (save_mask) {
    sigset_t mask;
    sigprocmask(SIG_SETMASK, NULL, &mask);
    memcpy(&site->signal_mask, &mask, sizeof site->signal_mask);
  }
  site->link.kind = HIVE_SITE_JUMP;
  hive_name_site(buffer, (uintptr_t)site);
  return 0;
}

static struct hive_link *find_live(uintptr_t address) {
  for (uint32_t next = *hive_innermost_site(); next;) {
    struct hive_link *link = (struct hive_link *)(hive_lane_end() - next);
    if ((uintptr_t)link == address)
      return link;
    next = link->outer;
  }
  return NULL;
}

static _Noreturn void jump_to(const struct hive_link *link, int value) {
  const struct hive_site *site = (const struct hive_site *)link;
  if (link->kind != HIVE_SITE_JUMP)
    hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  if (site->has_mask) {
    sigset_t mask = {0};
    memcpy(&mask, &site->signal_mask, sizeof site->signal_mask);
    sigprocmask(SIG_SETMASK, &mask, NULL);
  }
  hive_unwind_gates(site);
  if (HIVE_FOR_INSTANCES)
    __hive_request(HIVE_SWITCH_UNWIND, (uintptr_t)site, 0);
  *hive_innermost_site() = site->innermost;
  hive_finish_longjmp(site, value ? value : 1);
}

__attribute__((noinline)) static void land(const struct hive_landing *landing) {
  struct hive_link *link = find_live(landing->site);
  if (!link)
    hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  if (link->kind == HIVE_SITE_CLEANUP)
    hive_run_cleanup(link);
  else
    jump_to(link, landing->value);
}

/* The landing door's thunk. */
void hive_land(const struct hive_landing *landing) {
  if (!HIVE_FOR_INSTANCES)
    return land(landing);
  land((void *)__hive_request(HIVE_SWITCH_LAND, (uintptr_t)landing,
                              HIVE_LANDING_SIZE));
  __hive_request(HIVE_SWITCH_LEAVE, (uintptr_t)landing, HIVE_LANDING_SIZE);
}

static _Noreturn void jump(sigjmp_buf buffer, int value) {
  uintptr_t site = hive_named_site(buffer);
  if ((site ^ hive_current_lane()) >> HIVE_LANE_BITS == 0) {
    const struct hive_link *link = find_live(site);
    if (link)
      jump_to(link, value);
    /* A call into an instance knows only its own sites. */
    if (!HIVE_FOR_INSTANCES)
      hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  }
  /* The host makes its own jumps, and the gates notice which calls they end. */
  if (site &&
      (!HIVE_FOR_SANDBOX || hive_lane_party(site) == hive_current_party()))
    host___hive_jump_into(site, value);
  else if (!site && !hive_is_withheld(buffer))
    host___hive_checked_longjmp(buffer, value);
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

void longjmp(jmp_buf buffer, int value) { jump(buffer, value); }
void _longjmp(jmp_buf buffer, int value) { jump(buffer, value); }
void siglongjmp(sigjmp_buf buffer, int value) { jump(buffer, value); }
void __longjmp_chk(jmp_buf buffer, int value) { jump(buffer, value); }
/* With -fhive-host-integrity, a pointer to any of those is one to this. */
void __hive_checked_longjmp(void *buffer, int value) { jump(buffer, value); }
