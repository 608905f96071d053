/* What a request needs in a Realm, beyond what it does under mte. */
#include "cca.h"
#include "groups.h"
#include "runtime/core/instances/instances.h"
#include "runtime/monitors/mte/mte.h"

static long select_instance(uint64_t handle) {
  long answer =
      hive_serve_instances(HIVE_REQUEST_MAY_ENTER, handle, 0, HIVE_HOST_PARTY);
  if (answer < 0)
    return answer;
  __hive_selected[hive_handle_party(handle)] = handle;
  return 0;
}

/* A selection is only a wish, which each entry checks. So a race is harmless.
 */
long hive_cca_try_select(long request, uint64_t handle) {
  unsigned party = hive_handle_party(handle);
  uint32_t index = hive_handle_index(handle);
  if (!hive_has_instances(party) ||
      index - 1 >= __atomic_load_n(&hive_family(party)->instances.count,
                                   __ATOMIC_ACQUIRE))
    return -EAGAIN;
  const struct hive_instance *instance = hive_instance_at(party, index);
  uint64_t generation = __atomic_load_n(&instance->state, __ATOMIC_RELAXED) >>
                        HIVE_GENERATION_SHIFT;
  if (generation != handle >> HIVE_GENERATION_SHIFT || generation % 2 == 0 ||
      __atomic_load_n(&instance->owner, __ATOMIC_RELAXED))
    return -EAGAIN;
  __hive_selected[party] = handle;
  return 0;
}

/* The kernel chooses a thread's pointer, and a domain follows it, with its own
 * tag, to the host's thread-local variables. */
static bool has_public_thread_locals(void) {
  const size_t control_block = 16;
  const Elf64_Phdr *locals = hive_find_segment(PT_TLS);
  return hive_is_public(hive_thread_pointer(),
                        control_block + locals->p_align + locals->p_memsz);
}

long hive_cca_serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  bool is_host = caller == HIVE_HOST_PARTY;
  switch (request) {
  case HIVE_REQUEST_EXAMINE:
    return is_host ? (long)hive_cca_examine(a, b) : -EPERM;
  case HIVE_REQUEST_EXAMINE_HELD:
    return caller == HIVE_TRUSTED_PARTY ? (long)hive_cca_examine_held(a, b)
                                        : -EPERM;
  case HIVE_REQUEST_SELECT:
    return select_instance(a);
  case HIVE_REQUEST_ATTACH:
    if (!has_public_thread_locals())
      return -EPERM;
    break;
  /* No fork copies a Realm. A false claim of one would end other threads' calls
   * while they run. */
  case HIVE_REQUEST_SETTLE:
    return 0;
  default:
    break;
  }
  long result = hive_mte_serve(request, a, b, caller);
  /* The monitor can forget an ended thread only if it is like a new one. */
  if (request == HIVE_REQUEST_DETACH && is_host && !a)
    hive_visit_group(0);
  else if (is_host)
    hive_return_to_group(hive_active_thread());
  return result;
}
