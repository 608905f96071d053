/* L1 tables of GPTs. An entry has the GPIs of 16 pages, unless all of its 2 MiB
 * are alike: those are always written as contiguous descriptors. */
#include "state.h"

#define ENTRY_PAGES 16
#define RUN_ENTRIES 32

static uint64_t granules_descriptor(unsigned gpi) {
  return gpi * 0x1111111111111111ULL;
}

static uint64_t contiguous_descriptor(unsigned gpi) { return 0x101 | gpi << 4; }

static void write_run(uint64_t *run, uint64_t descriptor) {
  for (unsigned i = 0; i < RUN_ENTRIES; i++)
    publish(&run[i], descriptor);
}

void gpi_fill(uint64_t l1, unsigned gpi) {
  fill_words(platform_map(l1, DMI_GPI_ROOT), contiguous_descriptor(gpi),
             DMI_L1_SIZE / sizeof(uint64_t));
}

/* Splitting and joining a run change no page's GPI, so a walk on another core
 * is right whichever form it finds. */
void gpi_set(uint64_t l1, uint64_t pa, unsigned gpi) {
  uint64_t page = pa % (1ULL << REGION_SHIFT) / PAGE;
  uint64_t index = page / ENTRY_PAGES, shift = page % ENTRY_PAGES * 4;
  uint64_t *table = platform_map(l1, DMI_GPI_ROOT);
  uint64_t *entry = &table[index], *run = entry - index % RUN_ENTRIES;

  if ((*entry & 0xf) == 1) {
    unsigned old = *entry >> 4 & 0xf;
    INVARIANT(*entry == contiguous_descriptor(old));
    write_run(run, granules_descriptor(old));
  }
  publish(entry, (*entry & ~(0xfULL << shift)) | (uint64_t)gpi << shift);

  uint64_t uniform = granules_descriptor(gpi);
  if (*entry != uniform)
    return;
  for (unsigned i = 0; i < RUN_ENTRIES; i++)
    if (run[i] != uniform)
      return;
  write_run(run, contiguous_descriptor(gpi));
}

void gpi_set_host(uint64_t pa, unsigned gpi) {
  const uint64_t *l0 = platform_map(machine.host_gpt, DMI_GPI_ROOT);
  uint64_t descriptor = l0[pa >> REGION_SHIFT];
  INVARIANT((descriptor & 0xf) == 3);
  gpi_set(descriptor & -PAGE, pa, gpi);
}
