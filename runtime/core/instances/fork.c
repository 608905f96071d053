/* Puts a family in order in the child of a fork.
 *
 * The parent's other threads stopped anywhere, so nothing that they were in the
 * middle of is trusted: their calls are forgotten, and the counts made afresh.
 */
#include "instances.h"

static void forget_calls(struct hive_thread *thread, unsigned party) {
  struct hive_post *post = hive_post(thread, party);
  struct hive_range stack = hive_call_stack(
      post, &(struct hive_call){.ready = post->lowest,
                                .top = HIVE_INSTANCE_STACK_TOP});
  hive_wipe(party, stack.start, stack.end - stack.start);
  hive_close_context(post);
  post->depth = post->running = 0;
}

static void count_calls(struct hive_thread *thread, unsigned party) {
  struct hive_post *post = hive_post(thread, party);
  for (uint32_t i = 0; i < post->depth % HIVE_MAX_CALLS; i++)
    hive_instance_at(party, post->calls[i].instance)->state++;
  post->kernel_id = hive_syscall(SYS_gettid, 0, 0, 0, 0, 0);
}

static void settle(unsigned party) {
  struct hive_family *family = hive_family(party);
  family->epoch++;
  for (uint32_t index = 1; index <= family->instances.count; index++) {
    struct hive_instance *instance = hive_instance_at(party, index);
    if (hive_users(instance))
      instance->state -= hive_users(instance);
  }
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    struct hive_thread *thread = hive_thread_at(number);
    if (hive_has_post(thread, party))
      (hive_own_thread(number) ? count_calls : forget_calls)(thread, party);
  }
  hive_reset_labels(party);
}

/* The hint serves where the kernel is an emulator that wipes no page. */
void hive_settle_forks(bool is_hinted) {
  HIVE_EACH_FAMILY(party) {
    if (!is_hinted && !hive_has_forked(party))
      continue;
    long process = hive_syscall(SYS_getpid, 0, 0, 0, 0, 0);
    if (hive_has_forked(party) || process != hive_family(party)->process)
      settle(party);
    hive_family(party)->process = process;
    hive_notice_fork(party);
  }
}
