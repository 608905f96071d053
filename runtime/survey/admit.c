/* Decides which violations a survey lets through, and has them listed. */
#include "lock.h"
#include "runtime/core/survey.h"
#include "runtime/core/trusted.h"
#include "survey.h"

#define BIT(number) (1UL << ((number) - 1))
#define FAULT_SIGNALS                                                          \
  (BIT(SIGSEGV) | BIT(SIGBUS) | BIT(SIGILL) | BIT(SIGTRAP) | BIT(SIGFPE))

long __hive_survey_lock;

/* No handler can run during a step, so a thread has at most one. */
static _Thread_local bool is_stepping;
static _Thread_local uint64_t mask_before_step;

/* One for each party. Like a stack for the list's code, they are in the host's
 * memory: a survey protects nothing. */
static _Alignas(
    1 << HIVE_DOOR_SHIFT) struct hive_door doors[HIVE_MAX_DOMAINS + 1];

/* The gates take any door up to the end of the table, so extend it. */
void __hive_survey_start(void) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    hive_copy((uintptr_t)&doors[party], (uintptr_t)&hive_private_door,
              sizeof *doors);
    doors[party].party = party;
  }
  hive_state->door_count =
      ((uintptr_t)&doors[HIVE_MAX_DOMAINS + 1] - hive_state->doors) >>
      HIVE_DOOR_SHIFT;
}

static uint64_t *signal_mask(struct hive_signal_frame *frame) {
  return (uint64_t *)&frame->context.uc_sigmask;
}

bool __hive_survey_signal(struct hive_signal_frame *frame) {
  if (!is_stepping)
    return hive_catch_return(frame);
  is_stepping = false;
  *signal_mask(frame) = mask_before_step;
  return hive_end_step(frame);
}

/* The thread may be on a small stack, so the list's code gets its own. */
static void list(struct hive_fault *fault, struct hive_frame at,
                 const struct hive_thread *thread) {
  static struct {
    char stack[0x20000];
    _Alignas(16) struct hive_fault fault;
  } room;

  uintptr_t sp = at.sp;
  hive_trace_party(fault, &at);
  if (thread)
    hive_state->gates->trace(fault, thread, sp);
  hive_lock_survey();
  hive_copy((uintptr_t)&room.fault, (uintptr_t)fault, sizeof *fault);
  hive_call_host(&room.fault, __hive_survey_record, &room.fault);
  hive_unlock_survey();
}

/* The plain build has nothing like a control stack or the runtime's memory, so
 * no boundary could make those accesses right. */
static bool is_admissible(const struct hive_fault *fault,
                          const struct hive_signal_frame *frame) {
  return fault->kind == HIVE_FAULT_ACCESS && hive_is_label_fault(frame) &&
         fault->region != HIVE_REGION_CONTROL_STACK &&
         fault->region != HIVE_REGION_RUNTIME;
}

bool __hive_survey_admit(struct hive_fault *fault,
                         struct hive_signal_frame *frame,
                         const struct hive_thread *thread) {
  struct hive_frame at = hive_interrupted_frame(frame);
  if (hive_in_image(__hive_image.trusted, at.pc))
    return false;
  if (fault->kind == HIVE_TRAP_PRIVATE_CALL && fault->owner) {
    hive_redirect_call(frame, &doors[fault->owner]);
  } else if (is_admissible(fault, frame) &&
             hive_begin_step(frame, fault->owner)) {
    is_stepping = true;
    mask_before_step = *signal_mask(frame);
    *signal_mask(frame) = ~FAULT_SIGNALS;
  } else {
    return false;
  }
  list(fault, at, thread);
  return true;
}
