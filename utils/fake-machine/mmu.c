/* Reads tables as a processor would. */
#include "fake.h"

struct translation translate(uint64_t top_table, uint64_t va) {
  struct translation walk = {0};
  for (uint64_t table = top_table; table && walk.levels < LEVELS;) {
    uint64_t entry = table + (va >> shift_at(walk.levels)) % 512 * 8;
    walk.entries[walk.levels++] = entry;
    walk.descriptor = *words_at(entry);
    table = walk.descriptor & PTE_VALID ? target_of(walk.descriptor) : 0;
  }
  return walk;
}

struct protection look_up(uint64_t gpt, uint64_t pa) {
  enum { BLOCK = 1, TABLE = 3, CONTIGUOUS = 1, PAGES = 16 };
  uint64_t descriptor = words_at(gpt)[pa / GIB];
  if ((descriptor & 0xf) == BLOCK)
    return (struct protection){descriptor >> 4, 0, GIB};
  REQUIRE((descriptor & 0xfff) == TABLE);

  uint64_t l1 = target_of(descriptor), page = pa % GIB / PAGE;
  REQUIRE(l1 % DMI_L1_SIZE == 0);
  descriptor = words_at(l1)[page / PAGES];
  if ((descriptor & 0xf) != CONTIGUOUS)
    return (struct protection){descriptor >> page % PAGES * 4 & 0xf, l1,
                               PAGES * PAGE};
  REQUIRE(descriptor >> 8 == 1); /* 2 MiB */
  return (struct protection){descriptor >> 4 & 0xf, l1, RUN_SIZE};
}
