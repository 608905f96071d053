/* Who may ask the trusted half for what. Every argument is hostile. */
#include "forks.h"
#include "recovery/recovery.h"
#include "runtime/kernel/kernel.h"

static long change_heap(bool map, uintptr_t address, size_t size,
                        unsigned caller) {
  if (!hive_pages_within(address, size, hive_heap_start(caller),
                         HIVE_HEAP_BITS))
    return -EINVAL;
  if (map && hive_may_discard())
    hive_note_heap(caller, address, size);
  return map ? hive_state->memory->map(address, size, caller)
             : hive_state->memory->unmap(address, size);
}

static long serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  bool host = caller == HIVE_HOST_PARTY, trusted = caller == HIVE_TRUSTED_PARTY;
  bool domain = !host && !trusted;
  hive_settle_forks(false);
  if (request >= HIVE_REQUEST_FINISH_RESET)
    return hive_serve_recovery(request, a, b, caller);
  if (request >= HIVE_REQUEST_EMPTY_HEAP)
    return hive_serve_instances(request, a, b, caller);
  /* Pages would be the whole family's. */
  if (request <= HIVE_REQUEST_GIVE && hive_has_instances(caller))
    return -ENOTSUP;

  switch (request) {
  case HIVE_REQUEST_MAP:
  case HIVE_REQUEST_UNMAP:
    return domain ? change_heap(request == HIVE_REQUEST_MAP, a, b, caller)
                  : -EPERM;
  case HIVE_REQUEST_TRANSFER_ALLOC:
    return hive_transfer_allocate(a, caller);
  case HIVE_REQUEST_TRANSFER_FREE:
    return hive_transfer_release(a, caller);
  case HIVE_REQUEST_TAKE:
    return domain ? hive_transfer_move(a, b, caller, caller) : -EPERM;
  case HIVE_REQUEST_GIVE:
    return domain ? hive_transfer_move(a, b, caller, HIVE_HOST_PARTY) : -EPERM;
  case HIVE_REQUEST_ATTACH:
    return host ? hive_attach(a, b) : -EPERM;
  case HIVE_REQUEST_DETACH:
    return host ? hive_detach(a) : -EPERM;
  case HIVE_REQUEST_OPEN_LANE:
    return hive_open_lane(a, b);
  case HIVE_REQUEST_TOUCH:
    return trusted ? hive_transfer_touch(a, b) : -EPERM;
  case HIVE_REQUEST_SUSPEND:
    return host ? hive_suspend(a) : -EPERM;
  case HIVE_REQUEST_RESTORE:
    return host ? hive_restore(a) : -EPERM;
  case HIVE_REQUEST_DROP_CALLS:
    return hive_drop_calls(a, b);
  case HIVE_REQUEST_SIGNAL_STACK:
    return domain ? -EPERM : hive_offer_signal_stack(a, b);
  case HIVE_REQUEST_DEFEND:
    return host ? hive_defend((const struct hive_layout *)a) : -EPERM;
  case HIVE_REQUEST_ADMIT_CODE:
    return host ? hive_admit_code(a, b) : -EPERM;
  default:
    return -ENOSYS;
  }
}

long hive_serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  if (hive_state->memory->is_closed_to_kernel)
    return serve(request, a, b, caller);
  __hive_serving = HIVE_ABOUT_TO_SERVE;
  for (bool is_patient = true; is_patient && __hive_forks;
       __hive_serving = HIVE_ABOUT_TO_SERVE) {
    __hive_serving = HIVE_IDLE;
    is_patient = hive_await_zero(&__hive_forks);
  }
  /* A fork copies a thread's writes up to some point in its program. */
  __c11_atomic_store(&__hive_serving, HIVE_SERVING, __ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  long result = serve(request, a, b, caller);
  __c11_atomic_store(&__hive_serving, HIVE_IDLE, __ATOMIC_RELEASE);
  return result;
}
