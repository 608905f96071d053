/* What a Realm does between two steps. */
#include "model.h"

#define FOUR(start)                                                            \
  start, (start) + PAGE, (start) + 2 * PAGE, (start) + 3 * PAGE

/* The addresses in use. The image is in the first eight. The rest cross a
 * boundary between tables of each level, and reach the end. */
const uint64_t probes[PROBES] = {
    FOUR(0x200000), FOUR(0x204000),   FOUR(0x208000),     FOUR(0x20c000),
    FOUR(0x3fe000), FOUR(0xffffe000), FOUR(0x7fffffe000), FOUR(0xffffffffc000)};

/* The last two share a hash bucket with others. */
static uint64_t some_gpt(void) {
  static const uint64_t numbers[] = {0, 0, 1, 1, 128, 129};
  return numbers[below(COUNT(numbers))];
}

/* Most are in one place, so that what one call makes the next can use. */
static uint64_t some_address(void) {
  return probes[one_in(2) ? 8 + below(4) : below(PROBES)];
}

static uint64_t some_state(void) {
  uint64_t kind = one_in(2) ? HIVE_PAGE_COMMON + below(2) : below(4);
  if (kind >= HIVE_PAGE_COMMON)
    kind |= below(16) << HIVE_PAGE_TAG_SHIFT;
  if ((kind & 0xf) == HIVE_PAGE_GROUPED)
    kind |= some_gpt() << HIVE_PAGE_GPT_SHIFT;
  return kind;
}

static void choose_range(uint64_t *x) {
  x[0] = some_address();
  x[1] = PAGE * (1 + below(3));
  if (one_in(12)) {
    x[1] = 1ULL << (shift_at(below(LEVELS - 1)) + below(10));
    x[0] &= -x[1];
  }
}

static unsigned choose_svc(const struct thread *thread, uint64_t *x) {
  static const uint8_t calls[] = {
      HIVE_SVC_SYSTEM, HIVE_SVC_LEAVE, HIVE_SVC_LEAVE,  HIVE_SVC_SET,
      HIVE_SVC_SET,    HIVE_SVC_SET,   HIVE_SVC_SWITCH, HIVE_SVC_TAKE,
      HIVE_SVC_MOVE,   HIVE_SVC_MOVE,  HIVE_SVC_RESTORE};
  unsigned svc = calls[below(COUNT(calls))];
  if (thread->is_holding && one_in(3))
    svc = HIVE_SVC_TAKE;
  if (one_in(100))
    svc = one_in(2) ? HIVE_SVC_ABORT : below(16);

  if (svc == HIVE_SVC_SET || svc == HIVE_SVC_MOVE) {
    choose_range(x);
    x[2] = svc == HIVE_SVC_SET ? some_state() : some_gpt();
  } else if (svc == HIVE_SVC_SWITCH) {
    x[0] = some_gpt();
  } else if (svc == HIVE_SVC_TAKE || svc == HIVE_SVC_RESTORE) {
    x[0] = some_address() + below(PAGE / 16) * 16 + (below(16) << 56);
  }
  if (one_in(10))
    x[below(3)] = arbitrary();
  return svc;
}

/* Any abort can be stale, since other cores change the tables. */
static void raise_abort(struct hive_realm_context *context) {
  static const uint8_t statuses[] = {0x07, 0x07, 0x07, 0x07, 0x05, 0x0f,
                                     0x0f, 0x11, 0x21, 0x25, 0x28};
  uint64_t class = one_in(10) ? 0x20 : 0x24;
  context->syndrome =
      class << 26 | below(2) << 6 | statuses[below(COUNT(statuses))];
  context->fault_address =
      one_in(20) ? arbitrary()
                 : some_address() + below(PAGE) + (below(16) << 56);
}

/* Every register holds a secret. `pc` is left at the instruction. */
static void compute(const struct realm *realm, struct thread *thread) {
  struct hive_realm_context *context = &thread->context;
  for (size_t i = 0; i < sizeof *context / sizeof(uint64_t); i++)
    ((uint64_t *)context)[i] = random_word();
  context->syndrome = context->fault_address = 0;
  uint64_t choice = below(20);
  bool in_gate = choice < 9 ? !one_in(20) : one_in(4);
  context->pc = in_gate ? realm->trusted_start + below(PAGE / 4) * 4
                        : realm->trusted_end + below(2) * 4;

  if (choice < 9) {
    context->syndrome = svc_syndrome(choose_svc(thread, context->x));
    thread->repeats = in_gate;
    thread->pending = 0;
    for (unsigned i = 0; i < PROBES; i++)
      thread->pending |= (uint32_t)is_within_svc(thread, probes[i]) << i;
  } else if (choice < 17) {
    raise_abort(context);
  } else if (choice == 17) {
    context->syndrome = (below(16) + 0x30) << 26 | below(1 << 25);
  }
}

void platform_run(struct hive_realm_context *context,
                  const struct world *world) {
  static unsigned cores;
  struct call *call = current_call;
  check_start(call, context, world);

  if (++cores < 3 && one_in(4))
    for (uint64_t i = below(4); i < 4; i++)
      kernel_act();
  cores--;

  struct thread *thread = call->thread;
  if (!thread->repeats)
    compute(call->realm, thread);
  struct hive_realm_context next = thread->context;
  if (next.syndrome >> 26 == svc_syndrome(0) >> 26)
    next.pc += 4;
  /* These are a core's writes, and so no part of a step. */
  memcpy(memory + ((uint8_t *)context - monitor_memory), &next, sizeof next);
}
