/* The promises of monitor/abi/realm.h about threads and their registers. */
#include "model.h"

enum { CLASS_SVC = 0x15 };

bool is_admitted(const struct call *call) {
  const struct realm *realm = call->realm;
  const struct thread *thread = find_thread(call->realm, call->x[2]);
  uint64_t how = call->x[3];
  if (!thread || realm->phase == ABORTED)
    return false;
  if (call->number == DMI_SD_ENTER)
    return how < HIVE_ENTRIES && realm->entries[how] &&
           realm->phase == (how == HIVE_ENTRY_START ? SEALED : ACTIVE) &&
           thread->state == (how == HIVE_ENTRY_SIGNAL ? SIGNALLABLE : IDLE);
  if (call->number != DMI_SD_RESUME)
    return false;
  if (thread->state == SYSTEM)
    return how == DMI_REPLY;
  return thread->state != IDLE && thread->state != RUNNING &&
         (how == DMI_CONTINUE || (how == DMI_REFUSE && thread->state == NEEDY));
}

static void set_state(struct thread *thread, enum thread_state state) {
  thread->state = state;
  reach(REACHED_STATE + state);
}

/* The call that the thread's last exception made, or -1. */
static int svc_of(const struct realm *realm, const struct thread *thread) {
  const struct hive_realm_context *context = &thread->context;
  return context->syndrome >> 26 == CLASS_SVC && is_trusted(realm, context->pc)
             ? (int)(context->syndrome & 0xffff)
             : -1;
}

static void finish_svc(struct thread *thread, uint64_t result) {
  thread->context.x[0] = result;
  thread->context.pc += 4;
  thread->repeats = false;
}

static void enter(struct realm *realm, struct thread *thread,
                  const uint64_t *x) {
  struct hive_realm_context fresh = {.pc = realm->entries[x[3]]};
  memcpy(fresh.x, &x[4], HIVE_ENTRY_ARGUMENTS * sizeof *x);
  if (x[3] == HIVE_ENTRY_SIGNAL) {
    thread->held = thread->context;
    thread->is_holding = true;
    fresh.x[5] = thread->held.sp;
    reach(REACHED_SIGNAL);
  }
  if (x[3] == HIVE_ENTRY_START)
    realm->phase = STARTING;
  thread->context = fresh;
  thread->repeats = false;
}

/* A context has to lie within one writable private page that is common. */
static const void *find_context(const struct realm *realm, uint64_t va) {
  va = va << 8 >> 8;
  uint64_t descriptor = translate(fake_top_table(realm->page), va).descriptor;
  REQUIRE(!(va >> 48) && va % PAGE + sizeof(struct hive_realm_context) <= PAGE);
  REQUIRE(descriptor & PTE_VALID && descriptor & PTE_TAGGED);
  REQUIRE(page_at(target_of(descriptor))->gpt == EVERY);
  return memory + target_of(descriptor) + va % PAGE;
}

static void note_svc_success(struct realm *realm, struct thread *thread,
                             int svc) {
  uint64_t argument = thread->context.x[0];
  REQUIRE(svc > HIVE_SVC_ABORT && svc <= HIVE_SVC_MOVE);
  reach(REACHED_SVC + svc);
  if (svc == HIVE_SVC_SWITCH) {
    REQUIRE((thread->gpt = find_gpt(realm, argument)) < GPTS);
    realm->switches++;
  } else if (svc == HIVE_SVC_TAKE) {
    REQUIRE(thread->is_holding);
    REQUIRE(!memcmp(find_context(realm, argument), &thread->held,
                    sizeof thread->held));
    thread->is_holding = false;
  } else {
    REQUIRE(svc != HIVE_SVC_RESTORE && !thread->pending);
  }
}

/* The thread has made a call, and `context` shows what has become of it. */
static void follow_svc(struct realm *realm, struct thread *thread,
                       const struct hive_realm_context *context) {
  int svc = svc_of(realm, thread);
  if (svc == HIVE_SVC_RESTORE && context->x[30] != thread->context.x[30]) {
    memcpy(&thread->context, find_context(realm, thread->context.x[0]),
           sizeof *context);
    thread->context.pstate &= 0xf1000000; /* The flags and DIT. */
    thread->repeats = false;
    reach(REACHED_SVC + svc);
  } else if (context->pc != thread->context.pc) {
    REQUIRE((int64_t)context->x[0] <= 0);
    if (!context->x[0])
      note_svc_success(realm, thread, svc);
    finish_svc(thread, context->x[0]);
    thread->context.x[1] = context->x[1];
  }
}

void check_start(struct call *call, const struct hive_realm_context *context,
                 const struct world *world) {
  struct realm *realm = call->realm;
  struct cause cause = {.realm = realm, .thread = call->thread, .svc = -1};
  if (call->thread) {
    cause.svc = svc_of(realm, call->thread);
  } else {
    REQUIRE(is_admitted(call));
    cause.thread = call->thread = find_thread(realm, call->x[2]);
    if (call->number == DMI_SD_ENTER)
      enter(realm, call->thread, call->x);
    else if (call->x[3] == DMI_REPLY)
      finish_svc(call->thread, call->x[4]);
    else if (call->x[3] == DMI_REFUSE) {
      finish_svc(call->thread, -DMI_ENOMEM);
      reach(REACHED_REFUSAL);
    }
  }
  end_step(&cause);

  struct thread *thread = call->thread;
  REQUIRE(realm->phase != ABORTED);
  if (thread->repeats)
    follow_svc(realm, thread, context);
  REQUIRE(!memcmp(context, &thread->context, sizeof *context));
  const struct gpt *gpt = &realm->gpts[thread->gpt];
  REQUIRE(world->dtt && world->dtt == fake_top_table(realm->page));
  REQUIRE(world->gpt == gpt->l0 && world->gpt_index == gpt->number + 1);
  REQUIRE(world->name == thread->name);
  set_state(thread, RUNNING);
}

static enum thread_state after_fault(const struct realm *realm,
                                     const struct thread *thread) {
  return realm->phase == ACTIVE && !thread->is_holding &&
                 realm->entries[HIVE_ENTRY_SIGNAL]
             ? SIGNALLABLE
             : STOPPED;
}

/* An operand shows the kernel a page, and only one that it has to supply. */
static void check_page_event(const struct realm *realm, int64_t event,
                             uint64_t address) {
  uint64_t va = address << 8 >> 8 & -PAGE;
  uint64_t descriptor = translate(fake_top_table(realm->page), va).descriptor;
  REQUIRE(DMI_OPERAND(event) == va && !(va >> 48));
  if (DMI_KIND(event) == DMI_PRIVATE)
    REQUIRE(!(descriptor & PTE_VALID) && descriptor >> 2 & HIVE_PAGE_COMMON);
  else
    REQUIRE(!descriptor || (descriptor & PTE_VALID && descriptor & PTE_NORMAL));
}

static enum thread_state after_event(struct realm *realm, struct thread *thread,
                                     int svc, uint64_t *expected) {
  const struct hive_realm_context *context = &thread->context;
  int64_t event = thread->event;
  switch (DMI_KIND(event)) {
  case DMI_LEFT:
    REQUIRE(event == DMI_LEFT && svc == HIVE_SVC_LEAVE);
    memcpy(&expected[1], context->x, HIVE_EXIT_VALUES * sizeof *expected);
    realm->phase = ACTIVE;
    reach(REACHED_SVC + svc);
    return IDLE;
  case DMI_SYSTEM:
    REQUIRE(event == DMI_SYSTEM && svc == HIVE_SVC_SYSTEM);
    memcpy(&expected[1], context->x, 6 * sizeof *expected);
    expected[7] = context->x[8];
    reach(REACHED_SVC + svc);
    return SYSTEM;
  case DMI_FAULT:
    REQUIRE(event == DMI_FAULT && context->syndrome && svc < 0);
    return after_fault(realm, thread);
  case DMI_INTERRUPT: {
    enum thread_state state =
        is_trusted(realm, context->pc) ? STOPPED : after_fault(realm, thread);
    REQUIRE(!context->syndrome && DMI_OPERAND(event) == (state == SIGNALLABLE));
    return state;
  }
  case DMI_PRIVATE:
    check_page_event(realm, event,
                     svc < 0 ? context->fault_address : context->x[0]);
    return STOPPED;
  case DMI_READ:
  case DMI_WRITE:
    REQUIRE(svc < 0 && realm->phase == ACTIVE);
    check_page_event(realm, event, context->fault_address);
    return after_fault(realm, thread);
  case DMI_RELEASED:
    REQUIRE(event == DMI_RELEASED && svc >= 0);
    return STOPPED;
  default:
    REQUIRE(svc >= 0 && DMI_KIND(event) < DMI_NEED_THREAD);
    return NEEDY;
  }
}

void check_exit(struct call *call, const uint64_t *x, uint64_t *expected) {
  struct realm *realm = call->realm;
  struct thread *thread = call->thread;
  int svc = realm->phase == ABORTED ? -1 : svc_of(realm, thread);
  end_step(&(struct cause){.realm = realm, .thread = thread, .svc = svc});

  thread->event = (int64_t)x[0];
  if (svc == HIVE_SVC_ABORT) {
    realm->phase = ABORTED;
    reach(REACHED_SVC + svc);
  }
  REQUIRE(realm->phase == ABORTED ? thread->event == -DMI_EIO
                                  : thread->event > 0);
  set_state(thread, realm->phase == ABORTED
                        ? STOPPED
                        : after_event(realm, thread, svc, expected));
}
