/* Everything that takes a right away from a Realm is a sweep over a range. */
#include "dtt.h"

/* Roughly, the descriptors that one sweep may write. */
#define BUDGET 8192
#define GPI_COST 16

/* This may visit every GPT: to change it, or on the way to the right one. */
static void revoke(struct realm *realm, struct sweep *sweep, uint64_t pa) {
  sweep->budget -= GPI_COST + (int64_t)realm->usage.gpts;
  gpt_revoke(realm, pa);
}

/* Whatever the descriptor pointed to stays as it is until the lock is free, and
 * dtt_sweep flushes before that. */
static void invalidate(struct realm *realm, uint64_t *descriptor,
                       uint64_t invalid) {
  publish(descriptor, invalid);
  realm->stale_dtt |= realm->running != 0;
}

static int64_t move_page(struct realm *realm, struct sweep *sweep,
                         uint64_t descriptor) {
  uint64_t pa = dtt_target(descriptor);
  if (descriptor != (pa | DTT_VARIABLES))
    return -DMI_EINVAL;
  if (granule_at(pa)->gpt == sweep->operand)
    return 0;
  int64_t need = gpt_prepare(realm, sweep->operand, pa);
  if (need)
    return need;
  revoke(realm, sweep, pa);
  gpt_grant(realm, sweep->operand, pa);
  return 0;
}

static int64_t sweep_page(struct realm *realm, struct sweep *sweep,
                          uint64_t *descriptor) {
  if (sweep->kind == SWEEP_MOVE)
    return move_page(realm, sweep, *descriptor);

  uint64_t pa = dtt_target(*descriptor);
  if (*descriptor & DTT_NORMAL) {
    struct granule *granule = granule_at(pa);
    INVARIANT(granule->state == GRANULE_NORMAL && granule->link);
    granule->link--;
  } else if (sweep->kind == SWEEP_SET) {
    revoke(realm, sweep, pa);
    granule_release(realm, pa);
    realm->usage.private_pages--;
  } else {
    return 0;
  }
  uint64_t state = sweep->kind == SWEEP_SET ? sweep->operand : HIVE_PAGE_SHARED;
  invalidate(realm, descriptor, dtt_invalid(state));
  return 0;
}

static int64_t sweep_invalid(struct sweep *sweep, uint64_t *descriptor,
                             bool whole) {
  uint64_t state = dtt_state(*descriptor);
  if (sweep->kind == SWEEP_SET) {
    state = sweep->operand;
  } else if (sweep->kind == SWEEP_MOVE) {
    if (!dtt_awaits_private(*descriptor))
      return -DMI_EINVAL;
    state = state_grouped(state_tag(state), sweep->operand);
  }
  if (*descriptor == dtt_invalid(state))
    return 0;
  if (!whole)
    return dtt_need_table(sweep->next);
  publish(descriptor, dtt_invalid(state));
  return 0;
}

/* Frees a table that says no more than one descriptor can. */
static void fold(struct realm *realm, struct sweep *sweep, uint64_t *descriptor,
                 uint64_t last_index) {
  const uint64_t *table = dtt_table(*descriptor);
  uint64_t invalid = table[last_index], pa = dtt_target(*descriptor);
  if (dtt_is_valid(invalid))
    return;
  for (uint64_t i = 1; i < PAGE_WORDS; i++, sweep->budget--)
    if (table[(last_index + i) % PAGE_WORDS] != invalid)
      return;
  invalidate(realm, descriptor, invalid);
  if (!granule_in_pool(pa))
    revoke(realm, sweep, pa);
  granule_release(realm, pa);
  realm->usage.table_pages--;
}

/* Visits the descriptor that covers `next`. */
static int64_t visit(struct realm *realm, struct sweep *sweep,
                     uint64_t *descriptor, unsigned shift) {
  uint64_t size = 1ULL << shift, start = sweep->next & -size;
  uint64_t end = start + size < sweep->end ? start + size : sweep->end;
  int64_t result;
  if (!dtt_is_valid(*descriptor) || shift == DTT_PAGE_SHIFT) {
    result = dtt_is_valid(*descriptor)
                 ? sweep_page(realm, sweep, descriptor)
                 : sweep_invalid(sweep, descriptor, end - sweep->next == size);
    if (!result)
      sweep->next = end;
    sweep->budget--;
    return result;
  }

  uint64_t *table = dtt_table(*descriptor), index;
  unsigned below = shift - DTT_LEVEL_BITS;
  do {
    index = (sweep->next >> below) % PAGE_WORDS;
    if ((result = visit(realm, sweep, &table[index], below)))
      return result;
  } while (sweep->next < end && sweep->budget > 0);
  /* Threads need the top table for as long as they can run. */
  if (sweep->next == end &&
      (shift < DTT_TOP_SHIFT ||
       (realm->state == REALM_ABORTED && !realm->running)))
    fold(realm, sweep, descriptor, index);
  return 0;
}

int64_t dtt_sweep(struct realm *realm, struct sweep *sweep) {
  if (sweep->next == sweep->end)
    return 0;
  sweep->budget = BUDGET;
  int64_t result = visit(realm, sweep, &realm->dtt, DTT_TOP_SHIFT);
  /* A core that is not in the Realm drops what it has cached as it enters. */
  if (realm->stale_dtt)
    platform_flush_dtts();
  if (realm->stale_gpt)
    platform_flush_gpts();
  realm->stale_dtt = realm->stale_gpt = false;
  return result;
}

int64_t dtt_unmap(struct realm *realm, uint64_t *x) {
  struct sweep sweep = {.kind = SWEEP_UNSHARE, .next = x[2], .end = x[3]};
  if ((sweep.next | sweep.end) % PAGE || sweep.next > sweep.end ||
      sweep.end > ADDRESS_LIMIT)
    return -DMI_EINVAL;
  int64_t result = dtt_sweep(realm, &sweep);
  INVARIANT(!result);
  x[1] = sweep.next;
  return 0;
}

/* Starting from 0 each time costs little, as what is done has been folded. */
int64_t dtt_destroy(struct realm *realm, uint64_t *x) {
  (void)x;
  if (realm->state != REALM_ABORTED || realm->running)
    return -DMI_EBUSY;
  struct sweep sweep = {
      .kind = SWEEP_SET, .operand = HIVE_PAGE_SHARED, .end = ADDRESS_LIMIT};
  int64_t result = dtt_sweep(realm, &sweep);
  INVARIANT(!result);
  return realm->dtt ? DMI_RELEASED : 0;
}
