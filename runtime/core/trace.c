/* Collects the return addresses of a thread, across every boundary. */
#include "trusted.h"
#include "unwind.h"

/* The host's stack may be corrupt, so have the kernel try the address first:
 * this call reads its argument before it finds the operation to be invalid. */
static bool read_host(uintptr_t address, uintptr_t *word) {
  unsigned owner;
  if (!address || address % sizeof *word ||
      address != hive_unlabelled(address) || hive_locate(address, &owner) ||
      hive_syscall(SYS_rt_sigprocmask, -1UL, address, 0, sizeof *word, 0) ==
          -EFAULT)
    return false;
  *word = *(const uintptr_t *)address;
  return true;
}

static bool read_control(uintptr_t address, uintptr_t *word) {
  unsigned party;
  if (!hive_is_trusted(address) ||
      hive_locate(hive_unlabelled(address), &party) !=
          HIVE_REGION_CONTROL_STACK)
    return false;
  const struct hive_thread *thread =
      hive_thread_at(hive_thread_number(address));
  struct hive_range mapped = {thread->lanes[party].control_ready,
                              hive_lane_start(thread, party) +
                                  HIVE_CONTROL_TOP};
  if (!mapped.start || !hive_in_range(mapped, hive_unlabelled(address)))
    return false;
  *word = *(const uintptr_t *)address;
  return true;
}

/* Follows one party's frames back to the gate that it was entered by. */
static void trace_party(struct hive_fault *fault, struct hive_frame *frame) {
  bool in_domain = hive_is_trusted(frame->sp);
  /* What is not code might be private data from a spill slot. */
  while (fault->depth < HIVE_MAX_FRAMES && frame->pc &&
         (!in_domain || hive_is_domain_code(frame->pc))) {
    /* The call that starts a window is the gate's, not the program's. */
    if (in_domain && frame->pc % (1 << HIVE_WINDOW_BITS) == 4)
      return;
    fault->frames[fault->depth++] = frame->pc;
    if (hive_unwind_step(frame, in_domain ? read_control : read_host))
      continue;
    /* Assembly without CFI, such as musl's memcpy, is most likely a leaf. */
    if (frame->is_return)
      return;
    frame->pc = frame->lr;
    frame->is_return = true;
  }
}

void hive_trace(struct hive_fault *fault, const mcontext_t *context,
                const struct hive_thread *thread) {
  struct hive_frame frame = {context->pc, context->sp, context->regs[29],
                             context->regs[30], false};
  if (hive_in_range(__hive_image.trusted, frame.pc)) {
    frame.pc = frame.lr;
    frame.is_return = true;
  }
  trace_party(fault, &frame);
  if (!thread)
    return;

  uintptr_t sp[HIVE_MAX_DOMAINS + 1];
  for (unsigned party = 0; party <= __hive_image.domain_count; party++)
    sp[party] = thread->lanes[party].sp;
  for (const struct hive_crossing *crossing = thread->lanes[0].top;
       crossing != hive_no_crossing(thread) && fault->depth < HIVE_MAX_FRAMES;
       crossing++) {
    unsigned caller = hive_crossing_caller(crossing);
    hive_stack_reader *read = caller ? read_control : read_host;
    frame.sp = sp[caller] + GATE_FRAME_SIZE;
    frame.is_return = true;
    if (read(sp[caller] + GATE_FRAME_FP, &frame.fp) &&
        read(sp[caller] + GATE_FRAME_FP + 8, &frame.pc))
      trace_party(fault, &frame);
    sp[caller] = crossing->old_sp;
  }
}
