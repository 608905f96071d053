/* Puts an ordinary domain's memory back as it was at start-up. */
#include "recovery.h"

/* Up to this size, writing zeros is quicker than asking for new pages. */
#define LARGEST_ZEROED 0x10000

#define SECTOR_BITS 30

struct ledger {
  /* In each sector of the heap: a range that covers all that has been mapped.
   * An emulator takes seconds to unmap the whole heap's addresses. */
  struct hive_range used[1 << (HIVE_HEAP_BITS - SECTOR_BITS)];
  char initial_values[];
};

/* In the host's place among the heaps, which has no other use. */
static struct ledger *ledger_of(unsigned party) {
  const unsigned room_bits = HIVE_HEAP_BITS - 4;
  return (struct ledger *)hive_labelled(hive_heap_start(HIVE_HOST_PARTY) +
                                            ((uintptr_t)party << room_bits),
                                        HIVE_TRUSTED_PARTY);
}

long hive_save_initial_values(unsigned party) {
  struct hive_range data = hive_loaded_range(hive_domain(party)->data);
  size_t size = data.end - data.start;
  long error = hive_state->memory->map(
      hive_unlabelled((uintptr_t)ledger_of(party)),
      hive_round_up(sizeof(struct ledger) + size, hive_state->page_size),
      HIVE_TRUSTED_PARTY);
  if (!error)
    hive_copy((uintptr_t)ledger_of(party)->initial_values,
              hive_labelled(data.start, party), size);
  return error;
}

void hive_note_heap(unsigned party, uintptr_t address, size_t size) {
  struct hive_range *used =
      &ledger_of(party)
           ->used[(address - hive_heap_start(party)) >> SECTOR_BITS];
  if (!used->end || address < used->start)
    used->start = address;
  if (address + size > used->end)
    used->end = address + size;
}

static void unmap_heap(unsigned party) {
  struct ledger *ledger = ledger_of(party);
  for (size_t i = 0; i < sizeof ledger->used / sizeof *ledger->used; i++) {
    struct hive_range *used = &ledger->used[i];
    if (used->end &&
        hive_state->memory->unmap(used->start, used->end - used->start))
      hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
    used->end = 0;
  }
}

void hive_scrub(uintptr_t address, size_t size, unsigned party) {
  size_t pages = size > LARGEST_ZEROED ? size & -hive_state->page_size : 0;
  if (pages && (hive_state->memory->unmap(address, pages) ||
                hive_state->memory->map(address, pages, party)))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  hive_zero(hive_labelled(address + pages, party), size - pages);
}

void hive_reset_domain(unsigned party) {
  struct hive_range data = hive_loaded_range(hive_domain(party)->data),
                    bss = hive_loaded_range(hive_domain(party)->bss);
  hive_copy(hive_labelled(data.start, party),
            (uintptr_t)ledger_of(party)->initial_values, data.end - data.start);
  hive_scrub(bss.start, bss.end - bss.start, party);
  unmap_heap(party);
  hive_transfer_confiscate(party);
  for (size_t number = 1; number <= hive_state->thread_count; number++)
    hive_reset_locals(hive_thread_at(number), party);
}
