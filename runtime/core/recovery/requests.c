/* Who may ask what about recovery. Every argument is hostile. */
#include "recovery.h"

long hive_finish_reset(uint64_t victim) {
  unsigned party = hive_handle_party(victim);
  if (!hive_has_instances(party))
    return party - 1 < __hive_image.domain_count
               ? hive_finish_domain_reset(party)
               : -EINVAL;
  long error = hive_check_handle(victim);
  return error ? error
               : hive_finish_instance_reset(party, hive_handle_index(victim));
}

static bool is_lingering(uint64_t victim, uint32_t life) {
  unsigned party = hive_handle_party(victim);
  if (!hive_has_instances(party))
    return party - 1 < __hive_image.domain_count &&
           hive_lingers_in_domain(party, life);
  return !hive_check_handle(victim) &&
         hive_lingers_in_instance(party, hive_handle_index(victim), life);
}

/* The host could as well have given the sandbox a pointer that faults. */
static long reject(const struct hive_thread *thread, uintptr_t party) {
  if (!hive_has_flag(party, HIVE_DOMAIN_SANDBOX) ||
      !hive_has_post(thread, party))
    return -EPERM;
  const struct hive_post *post = hive_post(thread, party);
  uint64_t victim = post->own ? post->own : __hive_selected[party];
  uint32_t index = hive_handle_index(victim);
  if (hive_handle_party(victim) != party || hive_check_handle(victim) ||
      !hive_may_enter(party, hive_instance_at(party, index), thread->id))
    return -EPERM;
  hive_discard_instance(party, index);
  return (long)victim;
}

static long note_fork(void) {
  for (size_t number = 1; number <= hive_state->thread_count; number++)
    if (hive_own_thread(number))
      hive_note_thread(hive_thread_at(number));
  return 0;
}

long hive_serve_recovery(long request, uintptr_t a, uintptr_t b,
                         unsigned caller) {
  if (!hive_may_discard())
    return -ENOSYS;
  if (request == HIVE_REQUEST_FINISH_RESET)
    return hive_finish_reset(a);
  if (request == HIVE_REQUEST_IS_LINGERING)
    return is_lingering(a, b);
  bool host = caller == HIVE_HOST_PARTY, trusted = caller == HIVE_TRUSTED_PARTY;
  if (request == HIVE_REQUEST_NOTE_FORK)
    return host ? note_fork() : -EPERM;
  struct hive_thread *thread = hive_active_thread();
  if (!thread)
    return -EPERM;

  unsigned parties = 0;
  bool domain = !host && !trusted && hive_has_lane(thread, caller);
  switch (request) {
  case HIVE_REQUEST_WOULD_REWIND:
    return domain && hive_state->gates->find_handler(thread, caller, &parties);
  case HIVE_REQUEST_ARRIVE:
    return domain && !hive_has_instances(caller) && hive_lane_party(a) == caller
               ? hive_admit(thread, a, b)
               : -EPERM;
  case HIVE_REQUEST_REJECT:
    return host ? reject(thread, a) : -EPERM;
  case HIVE_REQUEST_STOP:
    return trusted ? hive_stop(thread, a) : -EPERM;
  case HIVE_REQUEST_REWIND:
    return trusted ? hive_unwind_calls((struct hive_unwinding *)a) : -EPERM;
  default:
    return -ENOSYS;
  }
}
