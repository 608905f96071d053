#include "mirror.h"

#include "runtime/core/trusted.h"
#include "runtime/survey/lock.h"

#include <sys/mman.h>

#define REACH 16 /* Instructions on each side. */
#define MIRROR_COUNT 0x4000
#define BREAKPOINT 0xd4200000

/* Each is written once, since another thread may be running in it. */
static uint32_t (*mirrors)[2 * REACH];
static const uint32_t *originals[MIRROR_COUNT];

static bool is_exclusive(uint32_t word, bool is_load) {
  bool is_swap = (word & 0x80200000) == 0x00200000; /* CASP */
  return (word & 0x3fc00000) == (is_load ? 0x08400000 : 0x08000000) && !is_swap;
}

/* Whether it uses only registers, and not the pc. */
static bool is_arithmetic(uint32_t word) {
  bool is_adr = (word & 0x1f000000) == 0x10000000;
  return ((word & 0x1c000000) == 0x10000000 && !is_adr) ||
         (word & 0x0e000000) == 0x0a000000 || (word & 0x0e000000) == 0x0e000000;
}

static int32_t signed_field(uint32_t word, unsigned low, unsigned size) {
  return (int32_t)(word << (32 - low - size)) >> (32 - size);
}

static bool branches_within(uint32_t word, int index) {
  if ((word & 0xfc000000) == 0x14000000) /* B */
    index += signed_field(word, 0, 26);
  else if ((word & 0xff000000) == 0x54000000 || /* B.cond */
           (word & 0x7e000000) == 0x34000000)   /* CBZ, CBNZ */
    index += signed_field(word, 5, 19);
  else if ((word & 0x7e000000) == 0x36000000) /* TBZ, TBNZ */
    index += signed_field(word, 5, 14);
  else
    return false;
  return index >= -REACH && index < REACH;
}

/* A trap between an exclusive load and its store would make the store fail, for
 * ever. So the step of such a load goes on as far as the store. */
static uint32_t reflect(const uint32_t *instruction, int index) {
  if (index == 0)
    return *instruction;
  uintptr_t unused;
  if (!is_exclusive(*instruction, true) || index == REACH - 1 ||
      !hive_try_read((uintptr_t)&instruction[index] & -sizeof unused, &unused))
    return BREAKPOINT;
  uint32_t word = instruction[index];
  return is_exclusive(word, false) || is_arithmetic(word) ||
                 branches_within(word, index)
             ? word
             : BREAKPOINT;
}

static void fill(uint32_t *copy, const uint32_t *instruction) {
  for (int index = -REACH; index < REACH; index++) {
    copy[index] = reflect(instruction, index);
    __asm__ volatile("dc cvau, %0; dsb ish; ic ivau, %0; dsb ish"
                     :
                     : "r"(&copy[index])
                     : "memory");
  }
}

static const uint32_t *find_or_add(const uint32_t *instruction) {
  if (!mirrors) {
    long pages = hive_map_pages(0, MIRROR_COUNT * sizeof *mirrors,
                                PROT_READ | PROT_WRITE | PROT_EXEC, 0);
    if (pages < 0)
      return NULL;
    mirrors = (void *)pages;
  }
  for (size_t tries = 0; tries < MIRROR_COUNT; tries++) {
    size_t i = ((uintptr_t)instruction / 4 + tries) % MIRROR_COUNT;
    if (!originals[i]) {
      fill(&mirrors[i][REACH], instruction);
      originals[i] = instruction;
    }
    if (originals[i] == instruction && mirrors[i][REACH] == *instruction)
      return &mirrors[i][REACH];
  }
  return NULL;
}

const uint32_t *hive_mirror(const uint32_t *instruction) {
  hive_lock_survey();
  const uint32_t *copy = find_or_add(instruction);
  hive_unlock_survey();
  return copy;
}
