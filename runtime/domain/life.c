#include "runtime/domain/life.h"

#include "runtime/core/instances/post.h"

HIVE_IMPORT(__hive_call_holding);
HIVE_IMPORT(__hive_release_holdings);

static bool may_hold;

static bool keeps_list(void) {
  return hive_may_discard() ||
         hive_has_flag(hive_current_party(),
                       HIVE_DOMAIN_SANDBOX | HIVE_DOMAIN_TRANSIENT);
}

long hive_call_holding(enum hive_effect effect, void *function, long a, long b,
                       long c, long d, long e, long f) {
  if (HIVE_FOR_INSTANCES)
    may_hold = true;
  return host___hive_call_holding(keeps_list() ? hive_current_owner() : 0,
                                  hive_current_life(), effect, function, a, b,
                                  c, d, e, f);
}

long hive_hold_descriptor(long descriptor) {
  if (descriptor >= 0 && keeps_list())
    hive_call_holding(HIVE_OPENS_DESCRIPTOR, NULL, descriptor, 0, 0, 0, 0, 0);
  return descriptor;
}

/* Each door of a transient domain calls this, with the top of its call's stack.
 * The trusted half resets the memory once the outermost has left. */
void __hive_end_transient_call(uintptr_t top) {
  if (may_hold && top % HIVE_DATA_TOP == HIVE_INSTANCE_STACK_TOP)
    host___hive_release_holdings(hive_current_owner(),
                                 hive_next_life(hive_current_life()));
}
