/* Telling private memory from the host's, and showing it to the kernel. */
#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

enum { SMALLEST_PAGE = 4096, TAG_SHIFT = 56 };

static const uintptr_t address_mask = ((uintptr_t)1 << TAG_SHIFT) - 1;

static bool overlaps(uintptr_t start, size_t size, struct hive_range range) {
  return start < range.end &&
         (start >= range.start || range.start - start < size);
}

bool hive_overlaps_private(const void *pointer, size_t size) {
  static const struct hive_range arena = {
      HIVE_ARENA, HIVE_ARENA + ((uint64_t)1 << HIVE_ARENA_BITS)};
  /* Masks ignore the top nine bits, so they must not disguise an address. */
  uintptr_t start = (uintptr_t)pointer & (address_mask >> 1);
  if (overlaps(start, size, arena))
    return true;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    const struct hive_image_domain *domain = hive_domain(party);
    if (overlaps(start, size, domain->data) ||
        overlaps(start, size, domain->bss))
      return true;
  }
  return false;
}

bool hive_is_private(const void *pointer) {
  return hive_overlaps_private(pointer, 1);
}

void *hive_kernel_buffer(const void *buffer, size_t size) {
  if (!buffer)
    return NULL;

  /* Pages have one owner. Reading a byte of each turns another domain's into a
   * report, where the kernel would only say EFAULT or not check at all. */
  uintptr_t start = (uintptr_t)buffer & address_mask;
  for (size_t offset = 0; offset < size;
       offset += SMALLEST_PAGE - (start + offset) % SMALLEST_PAGE)
    (void)*(const volatile char *)(start + offset);

  /* Under -fhive-masks=bfxil, x18 also holds the last address. */
  uintptr_t tag;
  __asm__("mov %0, x18" : "=r"(tag));
  return (void *)(start | (tag & ~address_mask));
}

void *hive_from_host(void *block, size_t size) {
  if (block && hive_overlaps_private(block, size))
    hive_trap(HIVE_TRAP_BAD_POINTER, block);
  return block;
}
