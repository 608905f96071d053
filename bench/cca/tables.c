/* Plays the driver and the trusted half, on the memory of QEMU's board. */
#include "tables.h"

#include <stdlib.h>

#define POOL_START (GIB + (1 << 20))
#define POOL_END (POOL_START + (24 << 20))
#define MEMORY_END (3 * GIB)
#define TRUSTED_CODE 0x210000
#define ARENA (2ULL << 44)
#define LANES (ARENA + (1ULL << 43))

enum { ENTRY_CALL = 2 };

/* Spread out as in a program. A group's own pages follow each other. */
static const struct {
  uint64_t address;
  unsigned state;
} places[VISITED_PAGES] = {
    {TRUSTED_CODE, HIVE_PAGE_COMMON},
    {0x7ffffff000, HIVE_PAGE_SHARED},        /* the host's stack */
    {0x7ff0000000, HIVE_PAGE_SHARED},        /* its thread-locals */
    {LANES, HIVE_PAGE_COMMON},               /* the thread's record */
    {0x200000, HIVE_PAGE_COMMON},            /* constants */
    {0x800000, HIVE_PAGE_COMMON},            /* the domain's code */
    {LANES + (44 << 20), HIVE_PAGE_COMMON},  /* its control stack */
    {ARENA + GIB, HIVE_PAGE_COMMON},         /* the instance's record */
    {LANES + (60 << 20), HIVE_PAGE_GROUPED}, /* its data stack */
    {ARENA + 64 * GIB, HIVE_PAGE_GROUPED},   /* its variables */
    {ARENA + 96 * GIB, HIVE_PAGE_GROUPED},   /* its heap */
    {0x10000000, HIVE_PAGE_SHARED},          /* an argument */
};

static uint64_t realm, buffer;
static bool is_using_region;
static struct world last_world;

void platform_flush_gpts(void) {}
void platform_flush_dtts(void) {}

/* An entry makes the call in x3, with x0 to x2, and leaves with its result. */
void platform_run(struct hive_realm_context *context,
                  const struct world *world) {
  last_world = *world;
  bool is_first = context->pc == TRUSTED_CODE;
  context->syndrome = svc_syndrome(is_first ? context->x[3] : HIVE_SVC_LEAVE);
  context->pc += 4;
}

static int64_t issue(uint64_t x[DMI_REGISTERS]) {
  x[0] += DMI_BASE;
  monitor_call(x);
  REQUIRE((int64_t)x[0] >= 0 && (x[0] != DMI_LEFT || !x[1]));
  return (int64_t)x[0];
}
#define CALL(...) issue((uint64_t[DMI_REGISTERS]){__VA_ARGS__})

/* As on a machine that has been up for long, free pages are anywhere in the
 * upper GiB, which Linux uses first. */
static uint64_t allocate(uint64_t size) {
  static bool is_taken[GIB / PAGE];
  for (;;) {
    uint64_t first = random() % (GIB / size) * (size / PAGE), count = 0;
    while (count < size / PAGE && !is_taken[first + count])
      count++;
    if (count < size / PAGE)
      continue;
    while (count--)
      is_taken[first + count] = true;
    return MEMORY_END - GIB + first * PAGE;
  }
}

static uint64_t delegate(uint64_t size) {
  uint64_t pa = allocate(size),
           gpi = size > PAGE ? DMI_GPI_ROOT : DMI_GPI_REALM;
  for (uint64_t i = 0; i < size; i += PAGE)
    CALL(DMI_GRANULE_SET, gpi, pa + i);
  return pa;
}

static void supply(int64_t need);

static void give(enum dmi_call call, uint64_t key, uint64_t page, uint64_t a,
                 uint64_t b) {
  for (int64_t need; (need = CALL(call, realm, key, page, a, b));)
    supply(need);
}

static void supply(int64_t need) {
  uint64_t key = DMI_OPERAND(need);
  if (DMI_KIND(need) == DMI_NEED_TABLE) {
    give(DMI_DTT_CREATE, key, is_using_region ? 0 : delegate(PAGE), 0, 0);
  } else if (DMI_KIND(need) == DMI_NEED_GPT) {
    uint64_t l0 = delegate(DMI_L0_SIZE);
    give(DMI_GPT_CREATE, key, delegate(PAGE), l0, 0);
  } else {
    REQUIRE(DMI_KIND(need) == DMI_NEED_L1);
    give(DMI_GPT_EXTEND, key, delegate(DMI_L1_SIZE), 0, 0);
  }
}

static void run(uint64_t entry, uint64_t call, uint64_t a, uint64_t b,
                uint64_t c) {
  int64_t event = CALL(DMI_SD_ENTER, realm, 0, entry, a, b, c, call);
  for (; event != DMI_LEFT; event = CALL(DMI_SD_RESUME, realm, 0, DMI_CONTINUE))
    supply(event);
}

static void touch(uint64_t va, uint64_t state) {
  if (translate(last_world.dtt, va).descriptor & PTE_VALID)
    return;
  if (state == HIVE_PAGE_SHARED) {
    give(DMI_DTT_MAP_UNPROTECTED, va, allocate(PAGE), true, 0);
    return;
  }
  run(ENTRY_CALL, HIVE_SVC_SET, va, PAGE, state);
  give(DMI_DTT_MAP_UNKNOWN, va, delegate(PAGE), 0, 0);
}

void boot_machine(void) {
  fake_boot(MEMORY_END, POOL_START, POOL_END, 0);
  buffer = allocate(BUFFER_SIZE);
}

void build_realm(bool uses_region, struct visit visits[GROUPS]) {
  is_using_region = uses_region;
  realm = delegate(PAGE);
  CALL(DMI_SD_CREATE, realm);
  uint64_t source = allocate(PAGE);
  give(DMI_DTT_MAP, TRUSTED_CODE, delegate(PAGE), source, HIVE_SEGMENT_TRUSTED);
  CALL(DMI_SD_SEAL, realm, TRUSTED_CODE, 0, TRUSTED_CODE);
  give(DMI_THREAD_CREATE, 0, delegate(PAGE), 0, 0);
  run(HIVE_ENTRY_START, HIVE_SVC_LEAVE, 0, 0, 0);
  for (uint64_t i = 0; i < BUFFER_SIZE; i += PAGE)
    give(DMI_DTT_MAP_UNPROTECTED, BUFFER + i, buffer + i, true, 0);

  for (uint64_t group = 0; group < GROUPS; group++) {
    run(ENTRY_CALL, HIVE_SVC_SWITCH, group, 0, 0);
    visits[group].world = last_world;
    for (size_t i = 0; i < VISITED_PAGES; i++) {
      uint64_t own = places[i].state == HIVE_PAGE_GROUPED ? group : 0;
      uint64_t va = visits[group].addresses[i] = places[i].address + own * PAGE;
      touch(va, places[i].state | own << HIVE_PAGE_GPT_SHIFT);
    }
  }
}
