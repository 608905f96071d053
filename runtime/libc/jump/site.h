/* The places in a lane's frames that a jump may land on. They form a list, from
 * which the gates remove those of any call that they drop. */
#ifndef HIVE_SITE_H
#define HIVE_SITE_H

#include "runtime/core/jump.h"
#include "runtime/core/saves.h"

#ifndef __ASSEMBLER__
struct hive_link {
  uint32_t outer; /* As at HIVE_LANE_SITES. */
  enum { HIVE_SITE_UNSET, HIVE_SITE_JUMP, HIVE_SITE_CLEANUP } kind;
};

/* One for each call of setjmp in a function's text. C leaves a local undefined
 * if it has changed since, so the latest call can stand for earlier ones. */
struct hive_site {
  struct hive_link link;
  uint32_t innermost; /* The list as setjmp found it. */
  bool has_mask;
  uint64_t signal_mask;
  char unused[HIVE_SITE_SIZE - 24];
};
_Static_assert(sizeof(struct hive_site) == HIVE_SITE_SIZE, "size");

static inline uint32_t *hive_innermost_site(void) {
  return (uint32_t *)(hive_current_lane() + HIVE_LANE_SITES);
}

static inline uintptr_t hive_lane_end(void) {
  return hive_current_lane() + (1UL << HIVE_LANE_BITS);
}

static inline void hive_link_site(struct hive_link *link, int kind) {
  *link = (struct hive_link){*hive_innermost_site(), kind};
  /* A signal handler may abandon this call, and a gate then walks the list. */
  __atomic_signal_fence(__ATOMIC_RELEASE);
  *hive_innermost_site() = hive_lane_end() - (uintptr_t)link;
}

/* cleanup.c */
void hive_run_cleanup(struct hive_link *link);

/* Each architecture's. The first ends the calls that crossed since setjmp. */
void hive_unwind_gates(const struct hive_site *site);
_Noreturn void hive_finish_longjmp(const struct hive_site *site, int value);
#endif

#endif
