/* The calls of a Realm's trusted code, which the monitor trusts no more than it
 * does the kernel. `pc` stays at a call until that is done, so a call that has
 * to wait is made again. */
#include "dtt.h"

#define CONTEXT_SIZE sizeof(struct hive_realm_context)
#define PSTATE_FLAGS_AND_DIT 0xf1000000
#define SYSTEM_ARGUMENTS 6

static int64_t finish(struct thread *thread, int64_t result) {
  thread->context.x[0] = result;
  thread->context.pc += 4;
  thread->progress = 0;
  return 0;
}

static bool is_state(struct realm *realm, uint64_t state) {
  switch (state_kind(state)) {
  case HIVE_PAGE_SHARED:
  case HIVE_PAGE_CLOSED:
    return state >> HIVE_PAGE_TAG_SHIFT == 0;
  case HIVE_PAGE_COMMON:
    return state >> HIVE_PAGE_GPT_SHIFT == 0;
  case HIVE_PAGE_GROUPED:
    return gpt_find(realm, state >> HIVE_PAGE_GPT_SHIFT);
  default:
    return false;
  }
}

static int64_t change_range(struct realm *realm, struct thread *thread,
                            bool move) {
  const uint64_t *x = thread->context.x;
  uint64_t va = x[0], size = x[1], operand = x[2];
  if (!is_page_address(va) || size % PAGE || size > ADDRESS_LIMIT - va ||
      thread->progress > size ||
      !(move ? gpt_find(realm, operand) != NULL : is_state(realm, operand)))
    return finish(thread, -DMI_EINVAL);

  struct sweep sweep = {.kind = move ? SWEEP_MOVE : SWEEP_SET,
                        .operand = operand,
                        .next = va + thread->progress,
                        .end = va + size};
  int64_t result = dtt_sweep(realm, &sweep);
  thread->progress = sweep.next - va;
  if (result > 0)
    return thread_stop(thread, THREAD_NEEDY, result);
  if (result || sweep.next == sweep.end)
    finish(thread, result);
  return realm->released ? thread_stop(thread, THREAD_STOPPED, DMI_RELEASED)
                         : 0;
}

static int64_t switch_gpt(struct realm *realm, struct thread *thread) {
  uint64_t number = thread->context.x[0];
  if (number >= EVERY_GPT)
    return finish(thread, -DMI_EINVAL);
  struct gpt *gpt = gpt_find(realm, number);
  if (!gpt)
    return thread_stop(thread, THREAD_NEEDY, DMI_EVENT(DMI_NEED_GPT, number));
  thread->gpt = gpt;
  realm->usage.gpt_switches++;
  return finish(thread, 0);
}

static int64_t pass_context(struct realm *realm, struct thread *thread,
                            bool take) {
  uint64_t va = thread->context.x[0] << 8 >> 8;
  if (take && !thread->holding)
    return finish(thread, -DMI_EPERM);
  if (va >= ADDRESS_LIMIT || va % 16 || va % PAGE > PAGE - CONTEXT_SIZE)
    return finish(thread, -DMI_EFAULT);
  uint64_t descriptor = *dtt_walk(realm, va).descriptor;
  if (dtt_awaits_private(descriptor))
    return thread_stop(thread, THREAD_STOPPED,
                       DMI_EVENT(DMI_PRIVATE, va & -PAGE));
  uint64_t pa = dtt_target(descriptor);
  if (descriptor != (pa | DTT_VARIABLES) || granule_at(pa)->gpt != EVERY_GPT)
    return finish(thread, -DMI_EFAULT);

  void *buffer = (char *)platform_map(pa, DMI_GPI_REALM) + va % PAGE;
  if (take) {
    copy_words(buffer, &thread->held, CONTEXT_SIZE / sizeof(uint64_t));
    thread->holding = false;
    return finish(thread, 0);
  }
  /* Other threads can write the buffer, so it is the copy that is made safe. */
  copy_words(&thread->context, buffer, CONTEXT_SIZE / sizeof(uint64_t));
  thread->context.pstate &= PSTATE_FLAGS_AND_DIT;
  thread->progress = 0;
  return 0;
}

int64_t service_call(struct realm *realm, struct thread *thread, unsigned call,
                     uint64_t *x) {
  const uint64_t *registers = thread->context.x;
  switch (call) {
  case HIVE_SVC_SYSTEM:
    copy_words(&x[1], registers, SYSTEM_ARGUMENTS);
    x[1 + SYSTEM_ARGUMENTS] = registers[8];
    return thread_stop(thread, THREAD_SYSTEM, DMI_SYSTEM);
  case HIVE_SVC_LEAVE:
    copy_words(&x[1], registers, HIVE_EXIT_VALUES);
    realm->state = REALM_ACTIVE;
    return thread_stop(thread, THREAD_IDLE, DMI_LEFT);
  case HIVE_SVC_ABORT:
    realm->state = REALM_ABORTED;
    return thread_stop(thread, THREAD_STOPPED, -DMI_EIO);
  case HIVE_SVC_SET:
  case HIVE_SVC_MOVE:
    return change_range(realm, thread, call == HIVE_SVC_MOVE);
  case HIVE_SVC_SWITCH:
    return switch_gpt(realm, thread);
  case HIVE_SVC_TAKE:
  case HIVE_SVC_RESTORE:
    return pass_context(realm, thread, call == HIVE_SVC_TAKE);
  default:
    return finish(thread, -DMI_EINVAL);
  }
}
