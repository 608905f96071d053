/* Calls that add to a DTT. None needs a flush: a core that has cached a page as
 * read-only faults, and runs again. */
#include "dtt.h"

struct slot dtt_walk(struct realm *realm, uint64_t va) {
  INVARIANT(va < ADDRESS_LIMIT);
  struct slot slot = {&realm->dtt, DTT_TOP_SHIFT};
  while (slot.shift > DTT_PAGE_SHIFT && dtt_is_valid(*slot.descriptor)) {
    slot.shift -= DTT_LEVEL_BITS;
    slot.descriptor =
        &dtt_table(*slot.descriptor)[(va >> slot.shift) % PAGE_WORDS];
  }
  return slot;
}

int64_t dtt_create(struct realm *realm, uint64_t *x) {
  uint64_t va = x[2], pa = x[3];
  if (!is_page_address(va))
    return -DMI_EINVAL;
  struct slot slot = dtt_walk(realm, va);
  if (slot.shift == DTT_PAGE_SHIFT)
    return -DMI_EEXIST;

  /* A walk is checked against the GPT in force, which is any of the Realm's. */
  if (pa) {
    if (!granules_are(pa, PAGE, GRANULE_DELEGATED))
      return -DMI_EPERM;
    int64_t need = gpt_prepare(realm, EVERY_GPT, pa);
    if (need)
      return need;
  } else if (!(pa = granule_take_spare())) {
    return -DMI_ENOSPC;
  }
  fill_words(granule_claim(pa, GRANULE_DTT_TABLE, realm, 0), *slot.descriptor,
             PAGE_WORDS);
  if (!granule_in_pool(pa))
    gpt_grant(realm, EVERY_GPT, pa);
  publish(slot.descriptor, pa | DTT_VALID);
  realm->usage.table_pages++;
  return 0;
}

int64_t dtt_prepare(struct realm *realm, struct slot slot, uint64_t va,
                    uint64_t pa, uint32_t gpt) {
  if (!granules_are(pa, PAGE, GRANULE_DELEGATED))
    return -DMI_EPERM;
  if (slot.shift != DTT_PAGE_SHIFT)
    return dtt_need_table(va);
  return gpt_prepare(realm, gpt, pa);
}

void dtt_install(struct realm *realm, struct slot slot, uint64_t descriptor,
                 uint32_t gpt) {
  gpt_grant(realm, gpt, dtt_target(descriptor));
  publish(slot.descriptor, descriptor);
  realm->usage.private_pages++;
}

int64_t dtt_map_unknown(struct realm *realm, uint64_t *x) {
  uint64_t va = x[2], pa = x[3];
  if (!is_page_address(va))
    return -DMI_EINVAL;
  struct slot slot = dtt_walk(realm, va);
  if (!dtt_awaits_private(*slot.descriptor))
    return -DMI_EEXIST;
  uint64_t state = dtt_state(*slot.descriptor);
  uint32_t gpt = state_kind(state) == HIVE_PAGE_COMMON
                     ? EVERY_GPT
                     : state >> HIVE_PAGE_GPT_SHIFT;
  int64_t result = dtt_prepare(realm, slot, va, pa, gpt);
  if (result)
    return result;
  granule_claim(pa, GRANULE_DATA, realm, state_tag(state));
  dtt_install(realm, slot, pa | DTT_VARIABLES, gpt);
  return 0;
}

int64_t dtt_map_unprotected(struct realm *realm, uint64_t *x) {
  uint64_t va = x[2], pa = x[3], writable = x[4];
  if (!is_page_address(va) || writable > 1)
    return -DMI_EINVAL;
  if (realm->state != REALM_ACTIVE || !granules_are(pa, PAGE, GRANULE_NORMAL))
    return -DMI_EPERM;
  struct slot slot = dtt_walk(realm, va);
  uint64_t old = *slot.descriptor;
  uint64_t shared = pa | DTT_PAGE | DTT_NORMAL | DTT_NO_EXECUTE;

  if ((old & ~DTT_READ_ONLY) == shared) {
    if (writable)
      publish(slot.descriptor, shared);
    return 0;
  }
  if (old != dtt_invalid(HIVE_PAGE_SHARED))
    return -DMI_EEXIST;
  if (slot.shift != DTT_PAGE_SHIFT)
    return dtt_need_table(va);
  /* This cannot overflow: memory has no room for that many descriptors. */
  granule_at(pa)->link++;
  publish(slot.descriptor, writable ? shared : shared | DTT_READ_ONLY);
  return 0;
}
