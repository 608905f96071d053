/* Compares the surveys from before and after a step. */
#include "model.h"

/* A running core may have cached any right since the last flush of its kind. */
static struct survey before, now, at_dtt_flush, at_gpt_flush;
static bool is_watching, has_flushed_dtts, has_flushed_gpts;

void platform_flush_dtts(void) {
  if ((has_flushed_dtts = is_watching))
    take_survey(&at_dtt_flush);
}

void platform_flush_gpts(void) {
  if ((has_flushed_gpts = is_watching))
    take_survey(&at_gpt_flush);
}

void begin_steps(void) {
  is_watching = true;
  take_survey(&before);
  check_survey(&before);
  watch_writes();
}

/* Making a shared page writable takes nothing away. */
static bool has(const struct space *space, const struct mapping *wanted) {
  uint64_t stronger = wanted->descriptor;
  if (stronger & PTE_NORMAL)
    stronger &= ~PTE_READ_ONLY;
  for (const struct mapping *each = space->mappings;
       each < space->mappings + space->count; each++)
    if (each->va == wanted->va && each->level == wanted->level)
      return each->descriptor == wanted->descriptor ||
             each->descriptor == stronger;
  return false;
}

bool is_within_svc(const struct thread *thread, uint64_t va) {
  return va - thread->context.x[0] < thread->context.x[1];
}

static bool is_svc(const struct cause *cause, int svc, uint64_t va) {
  return cause->svc == svc && is_within_svc(cause->thread, va);
}

static bool is_call(const struct cause *cause, enum dmi_call number) {
  return cause->call && cause->call->number == number;
}

static bool is_teardown(const struct cause *cause) {
  return is_call(cause, DMI_DTT_DESTROY) && cause->realm->phase == ABORTED;
}

static void note_removal(const struct cause *cause, const struct mapping *old) {
  bool is_shared = old->descriptor & PTE_NORMAL;
  bool is_unmapped = is_call(cause, DMI_DTT_UNMAP) && is_shared &&
                     old->va >= cause->call->x[2] &&
                     old->va < cause->call->x[3];
  REQUIRE(old->level < LEVELS || is_unmapped || is_teardown(cause) ||
          is_svc(cause, HIVE_SVC_SET, old->va));
  if (is_shared)
    return;
  uint64_t pa = target_of(old->descriptor);
  *page_at(pa) = pa < KERNEL_START ? (struct page){.use = USE_SPARE}
                                   : (struct page){.use = USE_RELEASED,
                                                   .owner = cause->realm};
}

/* calls.c has entered a private page in the ledger, but cannot know which table
 * the pool gave. */
static void note_addition(const struct cause *cause,
                          const struct mapping *new) {
  REQUIRE(cause->call);
  const uint64_t *x = cause->call->x, pa = target_of(new->descriptor);
  if (new->level == LEVELS) {
    REQUIRE(new->va == x[2] && pa == x[3]);
    REQUIRE(is_call(cause, DMI_DTT_MAP_UNPROTECTED) ==
            !!(new->descriptor & PTE_NORMAL));
    return;
  }
  REQUIRE(is_call(cause, DMI_DTT_CREATE));
  REQUIRE(x[3] ? pa == x[3] : page_at(pa)->use == USE_SPARE);
  *page_at(pa) = (struct page){USE_TABLE, cause->realm, EVERY, 0};
}

static void note_move(const struct cause *cause,
                      const struct mapping *mapping) {
  size_t i = index_of(target_of(mapping->descriptor));
  if (mapping->level < LEVELS || !is_svc(cause, HIVE_SVC_MOVE, mapping->va))
    return;
  int slot = find_gpt(cause->realm, cause->thread->context.x[2]);
  if (slot == GPTS || now.gpts[i] != gpt_bit(cause->realm, slot) ||
      mapping->descriptor & (PTE_READ_ONLY | PTE_NORMAL))
    return;
  /* With one GPT the tables cannot show whether a common page has moved, or the
   * call has failed before it. The next GPT shows whether the record was right. */
  if (now.gpts[i] == before.gpts[i] && fake_is_common(watched_at(i)))
    return;
  pages[i].gpt = slot;
  if (now.gpts[i] != before.gpts[i])
    reach(REACHED_MOVED_PAGE);
}

/* An invalid descriptor holds a HIVE_PAGE_ state, above two zero bits. */
static bool has_arrived(const struct cause *cause, uint64_t descriptor) {
  uint64_t operand = cause->thread->context.x[2], state = descriptor >> 2;
  if (cause->svc == HIVE_SVC_SET)
    return !(descriptor & PTE_VALID) && state == operand;
  if (descriptor & PTE_VALID)
    return page_at(target_of(descriptor))->use == USE_DATA &&
           page_at(target_of(descriptor))->gpt ==
               find_gpt(cause->realm, operand);
  return (state & 0xf) == HIVE_PAGE_GROUPED &&
         state >> HIVE_PAGE_GPT_SHIFT == operand;
}

static void check_probe(const struct cause *cause, unsigned probe, uint64_t old,
                        uint64_t new) {
  bool moves = is_svc(cause, HIVE_SVC_MOVE, probes[probe]);
  bool is_asked = (moves || is_svc(cause, HIVE_SVC_SET, probes[probe])) &&
                  has_arrived(cause, new);
  if (is_asked)
    cause->thread->pending &= ~(1U << probe);
  if (old == new || new & PTE_VALID)
    return;
  bool is_unshared = old & PTE_VALID && old & PTE_NORMAL && !new;
  REQUIRE(is_asked || is_unshared || (is_teardown(cause) && !new));
  uint64_t kept = 2 << 2 | 0xf << (HIVE_PAGE_TAG_SHIFT + 2); /* Private, tag */
  REQUIRE(!moves || (old & kept) == (new & kept));
}

static void compare_spaces(const struct cause *cause, size_t i) {
  const struct space *old = &before.spaces[i], *new = &now.spaces[i];
  if (cause->realm != &realms[i]) {
    REQUIRE(old->count == new->count);
    return;
  }
  for (size_t j = 0; j < old->count; j++)
    if (!has(new, &old->mappings[j]))
      note_removal(cause, &old->mappings[j]);
  for (size_t j = 0; j < new->count; j++)
    if (has(old, &new->mappings[j]))
      note_move(cause, &new->mappings[j]);
    else
      note_addition(cause, &new->mappings[j]);
  for (unsigned j = 0; j < PROBES; j++)
    check_probe(cause, j, old->probes[j], new->probes[j]);
}

static void check_flushes(const struct cause *cause) {
  const struct survey *gpts = has_flushed_gpts ? &at_gpt_flush : &before;
  const struct survey *dtts = has_flushed_dtts ? &at_dtt_flush : &before;
  /* The kernel is always running somewhere. */
  REQUIRE(!memcmp(gpts->host, now.host, sizeof now.host));

  uint32_t in_force = 0;
  for (size_t i = 0; cause->realm && i < THREADS; i++) {
    const struct thread *thread = &cause->realm->threads[i];
    if (thread->page && thread->state == RUNNING && thread != cause->thread)
      in_force |= gpt_bit(cause->realm, thread->gpt);
  }
  if (!in_force)
    return;
  for (size_t i = 0; i < WATCHED; i++)
    REQUIRE(!(gpts->gpts[i] & ~now.gpts[i] & in_force));
  const struct space *cached = &dtts->spaces[cause->realm - realms];
  for (size_t i = 0; i < cached->count; i++)
    REQUIRE(has(&now.spaces[cause->realm - realms], &cached->mappings[i]));
  if (has_flushed_dtts)
    reach(REACHED_DTT_FLUSH);
  if (has_flushed_gpts && cause->thread)
    reach(REACHED_GPT_FLUSH);
}

void end_step(const struct cause *cause) {
  if (has_written() || cause->call) {
    take_survey(&now);
    for (size_t i = 0; i < REALMS; i++)
      compare_spaces(cause, i);
    check_survey(&now);
    check_flushes(cause);
    check_writes(cause);
    before = now;
  }
  has_flushed_dtts = has_flushed_gpts = false;
}
