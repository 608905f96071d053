/* Memory as on QEMU's board: the firmware's below 1 GiB, and then DRAM. */
#define _GNU_SOURCE
#include "fake.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MEMORY_SIZE (MAX_REGIONS * GIB)

uint8_t *memory, *monitor_memory;
static struct page_state states[MEMORY_SIZE / PAGE];
static bool is_locked;

struct page_state *state_of(uint64_t pa) { return &states[pa / PAGE]; }

static uint64_t address_of(const void *page) {
  return (const uint8_t *)page - monitor_memory;
}

static void *map_memory(int file) {
  void *view = mmap(NULL, MEMORY_SIZE, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_NORESERVE, file, 0);
  REQUIRE(view != MAP_FAILED);
  return view;
}

static uint64_t first_descriptor(const struct machine *machine, uint64_t pa) {
  uint64_t run = pa & -RUN_SIZE;
  bool in_pool = pa >= machine->pool_start && pa < machine->pool_end;
  uint64_t gpi = in_pool ? DMI_GPI_REALM : DMI_GPI_NORMAL;
  bool is_uniform =
      in_pool
          ? run >= machine->pool_start && run + RUN_SIZE <= machine->pool_end
          : run + RUN_SIZE <= machine->pool_start || run >= machine->pool_end;
  return is_uniform ? 0x101 | gpi << 4 : gpi * 0x1111111111111111;
}

static void build_host_gpt(const struct machine *machine) {
  const uint64_t entries = DMI_L1_SIZE / sizeof(uint64_t), any_access = 0xf1;
  uint64_t *l0 = words_at(HOST_GPT);
  for (uint64_t region = 0; region < DMI_L0_SIZE / sizeof *l0; region++)
    l0[region] = region ? any_access : DMI_GPI_ROOT << 4 | 1;
  for (uint64_t start = machine->start; start < machine->end; start += GIB) {
    uint64_t l1 = HOST_GPT + start / GIB * DMI_L1_SIZE;
    l0[start / GIB] = l1 | 3;
    for (uint64_t i = 0; i < entries; i++)
      words_at(l1)[i] = first_descriptor(machine, start + i * (GIB / entries));
  }
}

uint64_t fake_boot(uint64_t end, uint64_t pool_start, uint64_t pool_end,
                   unsigned platform_pages) {
  int file = memfd_create("memory", MFD_CLOEXEC);
  REQUIRE(ftruncate(file, MEMORY_SIZE) == 0);
  memory = map_memory(file);
  monitor_memory = map_memory(file);
  close(file);

  struct machine machine = {.start = GIB,
                            .end = end,
                            .pool_start = pool_start,
                            .pool_end = pool_end,
                            .host_gpt = HOST_GPT};
  build_host_gpt(&machine);
  platform_lock();
  uint64_t pages = monitor_init(&machine, platform_pages);
  platform_unlock();
  return pages;
}

void fake_retire(uint64_t pa) {
  ASAN_POISON_MEMORY_REGION(monitor_memory + pa, PAGE);
}

void platform_lock(void) {
  REQUIRE(!is_locked);
  is_locked = true;
}

void platform_unlock(void) {
  REQUIRE(is_locked);
  is_locked = false;
}

void platform_panic(const char *invariant) {
  fprintf(stderr, "this does not hold: %s\n", invariant);
  abort();
}

void *platform_map(uint64_t pa, unsigned gpi) {
  REQUIRE(is_locked && pa < MEMORY_SIZE);
  REQUIRE(host_gpi(pa) == gpi);
  state_of(pa)->cached_as |= space_bit(gpi);
  return monitor_memory + pa;
}

void platform_scrub(void *page, unsigned tag) {
  REQUIRE(address_of(page) % PAGE == 0 && tag < 16);
  ASAN_UNPOISON_MEMORY_REGION(page, PAGE);
  memset(page, 0, PAGE);
  state_of(address_of(page))->tag = tag;
  state_of(address_of(page))->is_fetchable = false;
}

void platform_evict(uint64_t pa, unsigned gpi) {
  state_of(pa)->cached_as &= ~space_bit(gpi);
}

void platform_sync_code(void *page) {
  state_of(address_of(page))->is_fetchable = true;
}

/* FNV-1a stands in for SHA-256, and shows what was hashed. */
void platform_hash_begin(struct hash *hash) {
  hash->opaque[0] = 0xcbf29ce484222325;
}

void platform_hash_add(struct hash *hash, const void *data, size_t size) {
  uint64_t value = hash->opaque[0];
  for (size_t i = 0; i < size; i++)
    value = (value ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
  hash->opaque[0] = value;
}

void platform_hash_end(struct hash *hash, uint8_t digest[32]) {
  for (size_t i = 0; i < 32; i += sizeof(uint64_t))
    memcpy(digest + i, hash->opaque, sizeof(uint64_t));
}
