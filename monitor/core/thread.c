/* Thread records, and the only two ways into a Realm. */
#include "dtt.h"

#define CONTEXT_WORDS (sizeof(struct hive_realm_context) / sizeof(uint64_t))

static struct thread **find_link(struct realm *realm, uint64_t name) {
  /* Names tend to differ by a multiple of a stack's size. */
  uint64_t hash = name * 0x9e3779b97f4a7c15 >> 56;
  struct thread **link = &realm->threads[hash % BUCKETS];
  while (*link && (*link)->name != name)
    link = &(*link)->next;
  return link;
}

int64_t thread_create(struct realm *realm, uint64_t *x) {
  uint64_t name = x[2], pa = x[3];
  if (name >= ADDRESS_LIMIT)
    return -DMI_EINVAL;
  struct thread **link = find_link(realm, name);
  if (*link)
    return -DMI_EEXIST;
  if (!granules_are(pa, PAGE, GRANULE_DELEGATED))
    return -DMI_EPERM;
  struct gpt *gpt = gpt_find(realm, 0);
  if (!gpt)
    return DMI_EVENT(DMI_NEED_GPT, 0);

  struct thread *thread = *link = granule_claim(pa, GRANULE_THREAD, realm, 0);
  thread->pa = pa;
  thread->name = name;
  thread->gpt = gpt;
  realm->thread_count++;
  return 0;
}

int64_t thread_destroy(struct realm *realm, uint64_t *x) {
  struct thread **link = find_link(realm, x[2]), *thread = *link;
  if (!thread)
    return -DMI_EINVAL;
  if (realm->state == REALM_ABORTED
          ? thread->state == THREAD_RUNNING
          : thread->state != THREAD_IDLE || thread->holding ||
                thread->gpt->number != 0)
    return -DMI_EBUSY;
  *link = thread->next;
  granule_release(realm, thread->pa);
  realm->thread_count--;
  return 0;
}

/* While the lock is free, THREAD_RUNNING keeps other cores from the record, and
 * the counts keep the tables alive and say who needs a flush. */
static int64_t run(struct realm *realm, struct thread *thread, uint64_t *x) {
  thread->state = THREAD_RUNNING;
  int64_t result;
  do {
    struct gpt *gpt = thread->gpt;
    struct world world = {dtt_target(realm->dtt), gpt->l0, thread->name,
                          gpt->number + 1};
    INVARIANT(dtt_is_valid(realm->dtt));
    realm->running++;
    gpt->running++;
    platform_unlock();
    platform_run(&thread->context, &world);
    platform_lock();
    gpt->running--;
    realm->running--;
    if (realm->state == REALM_ABORTED)
      return thread_stop(thread, THREAD_STOPPED, -DMI_EIO);
  } while (!(result = trap_handle(realm, thread, x)));
  return result;
}

int64_t thread_enter(struct realm *realm, uint64_t *x) {
  uint64_t name = x[2], entry = x[3];
  if (name >= ADDRESS_LIMIT || entry >= HIVE_ENTRIES || !realm->entries[entry])
    return -DMI_EINVAL;
  bool start = entry == HIVE_ENTRY_START, signal = entry == HIVE_ENTRY_SIGNAL;
  if (realm->state != (start ? REALM_SEALED : REALM_ACTIVE))
    return -DMI_EPERM;
  struct thread *thread = *find_link(realm, name);
  if (!thread)
    return signal ? -DMI_EPERM : DMI_EVENT(DMI_NEED_THREAD, name);
  if (thread->state != (signal ? THREAD_SIGNALLABLE : THREAD_IDLE))
    return -DMI_EPERM;

  struct hive_realm_context *context = &thread->context;
  if (signal) {
    copy_words(&thread->held, context, CONTEXT_WORDS);
    thread->holding = true;
  }
  fill_words(context, 0, CONTEXT_WORDS);
  copy_words(context->x, &x[4], HIVE_ENTRY_ARGUMENTS);
  if (signal)
    context->x[5] = thread->held.sp;
  context->pc = realm->entries[entry];
  thread->progress = 0;
  if (start)
    realm->state = REALM_STARTING;
  return run(realm, thread, x);
}

int64_t thread_resume(struct realm *realm, uint64_t *x) {
  struct thread *thread = *find_link(realm, x[2]);
  uint64_t how = x[3];
  if (how > DMI_REFUSE)
    return -DMI_EINVAL;
  if (!thread || thread->state == THREAD_IDLE ||
      thread->state == THREAD_RUNNING ||
      (how == DMI_REPLY) != (thread->state == THREAD_SYSTEM) ||
      (how == DMI_REFUSE && thread->state != THREAD_NEEDY))
    return -DMI_EPERM;

  /* In both cases `pc` is still at the call. */
  if (how != DMI_CONTINUE) {
    thread->context.x[0] = how == DMI_REPLY ? x[4] : (uint64_t)-DMI_ENOMEM;
    thread->context.pc += 4;
    thread->progress = 0;
  }
  return run(realm, thread, x);
}
