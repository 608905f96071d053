/* Transfer buffers: pages that change owner. A table has a byte for each. */
#include "trusted.h"

enum {
  OWNER = 0x0f,
  USED = 0x10,
  FIRST = 0x20,  /* Of its buffer. */
  CLOSED = 0x40, /* The host's again, but not yet open to domains. */
  KEPT = 0x80,   /* A domain allocated it, and the host has never had it. */
};

/* In the lanes that area 0 has no other use for. */
#define TABLE_START (HIVE_THREADS + (1UL << HIVE_LANE_BITS))
#define table ((uint8_t *)hive_labelled(TABLE_START, HIVE_TRUSTED_PARTY))

static size_t index_of(uintptr_t address) {
  return (address - HIVE_TRANSFERS) / hive_state->page_size;
}

static uint8_t entry(size_t index) {
  return index < hive_state->transfer_pages ? table[index] : 0;
}

static bool may_move(size_t index, unsigned caller) {
  unsigned owner = entry(index) & OWNER;
  return owner == caller || owner == HIVE_HOST_PARTY;
}

static size_t buffer_end(size_t index) {
  do
    index++;
  while ((entry(index) & (USED | FIRST)) == USED);
  return index;
}

static long extend_table(size_t entries) {
  size_t have = hive_state->transfer_pages;
  size_t want = hive_round_up(entries, hive_state->page_size);
  if (want <= have)
    return 0;
  long error = hive_state->memory->map(TABLE_START + have, want - have,
                                       HIVE_TRUSTED_PARTY);
  if (!error)
    hive_state->transfer_pages = want;
  return error;
}

long hive_transfer_allocate(size_t size, unsigned caller) {
  if (size == 0)
    return -EINVAL;
  if (size >> HIVE_TRANSFER_BITS)
    return -ENOMEM;
  size = hive_round_up(size, hive_state->page_size);
  size_t count = size / hive_state->page_size, first = 0;
  for (size_t i = 0; i < first + count && i < hive_state->transfer_pages; i++)
    if (table[i])
      first = i + 1;

  uintptr_t address = HIVE_TRANSFERS + first * hive_state->page_size;
  if (!hive_pages_within(address, size, HIVE_TRANSFERS, HIVE_TRANSFER_BITS) ||
      extend_table(first + count) ||
      hive_state->memory->map(address, size, caller))
    return -ENOMEM;
  for (size_t i = 0; i < count; i++)
    table[first + i] = USED | caller | (i ? 0 : FIRST) | (caller ? KEPT : 0);
  return (long)address;
}

long hive_transfer_release(uintptr_t address, unsigned caller) {
  size_t first = index_of(address);
  if (address % hive_state->page_size || !(entry(first) & FIRST))
    return -EINVAL;
  size_t end = buffer_end(first);
  for (size_t i = first; i < end; i++)
    if (!may_move(i, caller))
      return -EPERM;
  long error =
      hive_state->memory->unmap(address, (end - first) * hive_state->page_size);
  for (size_t i = first; i < end && !error; i++)
    table[i] = 0;
  return error;
}

long hive_transfer_move(uintptr_t address, size_t size, unsigned caller,
                        unsigned to) {
  size_t first = index_of(address), end = index_of(address + size);
  if (!hive_pages_within(address, size, HIVE_TRANSFERS, HIVE_TRANSFER_BITS) ||
      !entry(first) || end > buffer_end(first))
    return -EINVAL;
  for (size_t i = first; i < end; i++)
    if (!may_move(i, caller))
      return -EPERM;
  long error = hive_state->memory->assign(address, size, to);
  for (size_t i = first; i < end && !error; i++)
    table[i] =
        (table[i] & (to ? FIRST | KEPT : FIRST)) | USED | (to ? to : CLOSED);
  hive_state->transfer_changes++;
  return error;
}

/* Giving a page to the host costs no copy, so it is opened to domains only when
 * one turns out to want it. Other threads that fault meanwhile wait for the
 * lock. If `toucher` may reach the page, returns a number that changes whenever
 * a page does: its access is worth retrying once for each. */
long hive_transfer_touch(uintptr_t address, unsigned toucher) {
  size_t index = index_of(address), page = hive_state->page_size;
  if (!entry(index) || !may_move(index, toucher))
    return -EPERM;
  if (table[index] & CLOSED) {
    long error = hive_state->memory->replace(address & -page, page, page,
                                             HIVE_HOST_PARTY);
    if (error)
      return error;
    table[index] &= ~CLOSED;
    hive_state->transfer_changes++;
  }
  return hive_state->transfer_changes;
}

static bool is_kept_by(size_t first, size_t end, unsigned party) {
  while (first < end && (table[first] & (OWNER | KEPT)) == (party | KEPT))
    first++;
  return first == end;
}

void hive_transfer_confiscate(unsigned party) {
  size_t page = hive_state->page_size;
  for (size_t i = 0; i < hive_state->transfer_pages; i++) {
    uintptr_t address = HIVE_TRANSFERS + i * page;
    if ((table[i] & OWNER) != party ||
        (table[i] & FIRST && is_kept_by(i, buffer_end(i), party) &&
         hive_transfer_release(address, party) == 0))
      continue;
    hive_zero(hive_labelled(address, party), page);
    hive_transfer_move(address, page, party, HIVE_HOST_PARTY);
  }
}

unsigned hive_transfer_owner(uintptr_t address) {
  return entry(index_of(address)) & OWNER;
}
