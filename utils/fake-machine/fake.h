/* A machine for monitor/core that is only memory, so that tests and benchmarks
 * can run the monitor as an ordinary program. That program supplies the
 * platform_ functions that stand for cores: platform_run and the flushes. */
#ifndef HIVE_FAKE_MACHINE_H
#define HIVE_FAKE_MACHINE_H

#include "../../monitor/core/platform.h"

#define PAGE ((uint64_t)HIVE_REALM_PAGE)
#define GIB (1ULL << 30)
#define RUN_SIZE (2ULL << 20) /* What a contiguous descriptor covers. */
#define HOST_GPT 0x0e000000

#define REQUIRE(holds) ((holds) ? (void)0 : platform_panic(#holds))

/*--- machine.c -----------------------------------------------------------*/

/* Physical memory, seen from outside the monitor. */
extern uint8_t *memory;

static inline uint64_t *words_at(uint64_t pa) {
  return (uint64_t *)(memory + pa);
}

/* The rest of a page's state. */
struct page_state {
  uint8_t tag;
  uint8_t cached_as; /* Bit (GPI - DMI_GPI_NORMAL) of each space that has it. */
  bool is_fetchable;
};
struct page_state *state_of(uint64_t pa);

static inline unsigned space_bit(unsigned gpi) {
  return 1U << (gpi - DMI_GPI_NORMAL);
}

/* Starts the monitor, and returns the first page that it left to the platform.
 * A process does this once. */
uint64_t fake_boot(uint64_t end, uint64_t pool_start, uint64_t pool_end,
                   unsigned platform_pages);

/* The monitor has the same memory at another address, which can be watched. */
extern uint8_t *monitor_memory;

/* Under AddressSanitizer, the monitor may not touch it until it scrubs it. */
void fake_retire(uint64_t pa);

/*--- records.c: all that reads the monitor's own records -----------------*/

/* The top table of a Realm's DTT, or 0. */
uint64_t fake_top_table(uint64_t realm);
/* Whether a private page is meant for every GPT of its Realm. */
bool fake_is_common(uint64_t pa);

/*--- mmu.c: the architecture's formats, written apart from the monitor's ---*/

#define LEVELS 4
#define PTE_VALID 1ULL
#define PTE_TAGGED (1ULL << 2)
#define PTE_NORMAL (1ULL << 5)
#define PTE_READ_ONLY (1ULL << 7)
#define PTE_NO_EXECUTE (1ULL << 54)

static inline uint64_t target_of(uint64_t descriptor) {
  return descriptor & 0xfffffffff000;
}

static inline unsigned shift_at(unsigned level) { return 39 - 9 * level; }

struct translation {
  unsigned levels;
  uint64_t entries[LEVELS]; /* The addresses of the descriptors that it read. */
  uint64_t descriptor;      /* The last of those. */
};
struct translation translate(uint64_t top_table, uint64_t va);

struct protection {
  unsigned gpi;
  uint64_t l1;   /* The table that it came from, or 0 for an L0 block. */
  uint64_t span; /* The aligned range that the last descriptor covers. */
};
struct protection look_up(uint64_t gpt, uint64_t pa);

static inline unsigned host_gpi(uint64_t pa) {
  return look_up(HOST_GPT, pa).gpi;
}

static inline uint64_t svc_syndrome(unsigned call) { return 0x56000000 | call; }

#endif
