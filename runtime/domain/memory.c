/* Telling private memory from the host's. */
#include "runtime/core/instances/abi.h"
#include "runtime/core/recovery/abi.h"
#include "runtime/domain/boundary/counts.h"
#include "runtime/domain/kernel.h"

/* Masks ignore the top nine bits, so those must not disguise an address. */
static const uintptr_t address_mask = UINTPTR_MAX >> 9;

static const struct hive_range arena = {
    HIVE_ARENA, HIVE_ARENA + ((uint64_t)1 << HIVE_ARENA_BITS)};

static const struct hive_range transfers = {
    HIVE_TRANSFERS, HIVE_TRANSFERS + ((uint64_t)1 << HIVE_TRANSFER_BITS)};

enum { SMALLEST_PAGE = 4096, LARGEST_PAGE = 65536 };

static bool overlaps(uintptr_t start, size_t size, struct hive_range range) {
  return start < range.end &&
         (start >= range.start || range.start - start < size);
}

static bool is_within(uintptr_t start, size_t size, struct hive_range range) {
  return start >= range.start && start < range.end && size <= range.end - start;
}

bool hive_overlaps_private(const void *pointer, size_t size) {
  uintptr_t start = (uintptr_t)pointer & address_mask;
  /* A sandbox can own no transfer buffer, so those that it reaches are shared.
   */
  if (HIVE_FOR_SANDBOX && is_within(start, size, transfers))
    return false;
  if (overlaps(start, size, arena))
    return true;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    const struct hive_image_domain *domain = hive_domain(party);
    if (overlaps(start, size, hive_loaded_range(domain->data)) ||
        overlaps(start, size, hive_loaded_range(domain->bss)))
      return true;
  }
  return false;
}

bool hive_is_private(const void *pointer) {
  return hive_overlaps_private(pointer, 1);
}

/* In a pool the guard alone decides, and the assembly gets one as a read would.
 * A system call would wait for a read that missed the cache, but goes ahead of
 * a prefetch. */
static void touch(const volatile char *byte) {
#if HIVE_GUARDED
  if ((uintptr_t)byte - HIVE_HEAPS < HIVE_TRANSFERS - HIVE_HEAPS) {
    __asm__ volatile("prefetcht0 %0" : : "m"(*byte));
    return;
  }
#endif
  (void)*byte;
}

/* A page has one owner, or among instances a chunk, so this touches a byte of
 * each.
 */
void __hive_check_range(const volatile void *start, size_t size) {
  const size_t step = HIVE_FOR_INSTANCES ? HIVE_CHUNK : SMALLEST_PAGE;
  /* Anywhere else, keys stop the access itself. */
  if (HIVE_GUARDED && !overlaps((uintptr_t)start, size, arena))
    return;
  for (size_t offset = 0; offset < size;
       offset += step - ((uintptr_t)start + offset) % step)
    touch((const volatile char *)start + offset);
}

void __hive_check_writable(const volatile void *start, size_t size) {
  if (HIVE_FOR_SANDBOX && size &&
      !is_within((uintptr_t)start & address_mask, size, arena))
    hive_trap(HIVE_TRAP_OUTSIDE_INSTANCE, (const void *)start);
  __hive_check_range(start, size);
}

/* Each of a trusted leaf's pointers comes here, so the rest is in line. */
__attribute__((flatten)) void __hive_check_own(const volatile void *object,
                                               __hive_count count, size_t unit,
                                               int how) {
  if (!object)
    return;
  size_t size = hive_extent((const void *)object, count, unit);
  if (HIVE_FOR_SANDBOX && how & __HIVE_OUT)
    __hive_check_writable(object, size);
  else
    __hive_check_range(object, size);
}

void *hive_try_reading(const void *start, size_t size) {
  if (start && hive_may_discard())
    for (size_t offset = 0; offset < size;
         offset += SMALLEST_PAGE - ((uintptr_t)start + offset) % SMALLEST_PAGE)
      (void)((const volatile char *)start)[offset];
  return (void *)start;
}

char *hive_try_reading_string(const char *string) {
  return hive_try_reading(
      string, string && hive_may_discard() ? __builtin_strlen(string) + 1 : 0);
}

void *hive_from_host(void *block, size_t size) {
  if (block && hive_overlaps_private(block, size))
    hive_trap(HIVE_TRAP_BAD_POINTER, block);
  return block;
}

void *hive_block_from_host(void *block, size_t size) {
  if (block && hive_must_copy())
    hive_check_mapping(block, size);
  return hive_from_host(block, size);
}

/* A Realm has its own copy of the program, from the headers, whose page has the
 * image's note, to the routes. A range that wraps round would reach it too. */
void hive_check_mapping(const void *start, size_t size) {
  const struct hive_range program = {
      __builtin_align_down((uintptr_t)&__hive_image, LARGEST_PAGE),
      __builtin_align_up(hive_loaded(__hive_image.routes.end), LARGEST_PAGE)};
  uintptr_t address = (uintptr_t)start & address_mask;
  size = size ?: 1;
  if (size > address_mask - address || overlaps(address, size, program) ||
      hive_overlaps_private(start, size))
    hive_trap(HIVE_TRAP_BAD_POINTER, start);
}
