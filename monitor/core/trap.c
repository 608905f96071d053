/* Sorts a Realm's exceptions. The tables may have changed since the exception,
 * so an access that they now allow simply runs again. */
#include "dtt.h"

#define CLASS_SVC 0x15
#define CLASS_INSTRUCTION_ABORT 0x20
#define CLASS_DATA_ABORT 0x24
#define SYNDROME_WRITE (1U << 6)

#define TOP_BYTE (0xffULL << 56)

static bool is_translation(unsigned status) { return status >> 2 == 1; }
static bool is_permission(unsigned status) { return status >> 2 == 3; }
static bool is_gpf_on_walk(unsigned status) { return status >> 2 == 9; }
static bool is_gpf(unsigned status) { return status == 0x28; }

/* A held context is never overwritten, so it bars a second signal. */
static enum thread_state signallable(const struct realm *realm,
                                     const struct thread *thread) {
  bool admitted = realm->state == REALM_ACTIVE && !thread->holding &&
                  realm->entries[HIVE_ENTRY_SIGNAL];
  return admitted ? THREAD_SIGNALLABLE : THREAD_STOPPED;
}

static int64_t sort_abort(struct realm *realm, const struct thread *thread,
                          bool fetch) {
  uint64_t syndrome = thread->context.syndrome;
  uint64_t va = thread->context.fault_address & ~TOP_BYTE & -PAGE;
  unsigned status = syndrome & 0x3f;
  bool write = !fetch && syndrome & SYNDROME_WRITE;
  if (va >= ADDRESS_LIMIT)
    return DMI_FAULT;
  if (is_gpf_on_walk(status))
    return 0;
  /* What can be executed is all there from the start. */
  if (fetch ||
      !(is_translation(status) || is_permission(status) || is_gpf(status)))
    return DMI_FAULT;

  uint64_t descriptor = *dtt_walk(realm, va).descriptor;
  if (dtt_awaits_private(descriptor))
    return DMI_EVENT(DMI_PRIVATE, va);
  if (descriptor == dtt_invalid(HIVE_PAGE_SHARED) &&
      realm->state == REALM_ACTIVE)
    return DMI_EVENT(write ? DMI_WRITE : DMI_READ, va);
  if (!dtt_is_valid(descriptor))
    return DMI_FAULT;
  bool denied = write && descriptor & DTT_READ_ONLY;
  if (descriptor & DTT_NORMAL)
    return denied ? DMI_EVENT(DMI_WRITE, va) : 0;
  uint32_t gpt = granule_at(dtt_target(descriptor))->gpt;
  bool foreign = gpt != EVERY_GPT && gpt != thread->gpt->number;
  /* Running again gives a foreign page the syndrome that says so. */
  return denied || (foreign && is_gpf(status)) ? DMI_FAULT : 0;
}

int64_t trap_handle(struct realm *realm, struct thread *thread, uint64_t *x) {
  struct hive_realm_context *context = &thread->context;
  if (!context->syndrome) {
    thread->state = is_trusted(realm, context->pc) ? THREAD_STOPPED
                                                   : signallable(realm, thread);
    return DMI_EVENT(DMI_INTERRUPT, thread->state == THREAD_SIGNALLABLE);
  }

  unsigned class = context->syndrome >> 26 & 0x3f;
  int64_t result = DMI_FAULT;
  if (class == CLASS_SVC) {
    context->pc -= 4;
    if (is_trusted(realm, context->pc))
      return service_call(realm, thread, context->syndrome & 0xffff, x);
  } else if (class == CLASS_DATA_ABORT || class == CLASS_INSTRUCTION_ABORT) {
    result = sort_abort(realm, thread, class == CLASS_INSTRUCTION_ABORT);
  }
  if (result)
    thread->state = DMI_KIND(result) == DMI_PRIVATE
                        ? THREAD_STOPPED
                        : signallable(realm, thread);
  return result;
}
