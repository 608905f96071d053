#include "runtime/kernel/kernel.h"
#include "trusted.h"

#include <sys/mman.h>

long hive_map_pages(uintptr_t address, size_t size, int protection, int flags) {
  return hive_trusted_syscall(SYS_mmap, address, size, protection,
                              MAP_PRIVATE | MAP_ANONYMOUS | flags, -1UL);
}

long hive_map_exactly(uintptr_t address, size_t size, int protection,
                      int flags) {
  long result = hive_map_pages(address, size, protection, flags);
  if (result < 0 || (uintptr_t)result == address)
    return result < 0 ? result : 0;
  hive_unmap_pages(result, size); /* The address was taken as a mere hint. */
  return -EEXIST;
}

long hive_unmap_pages(uintptr_t address, size_t size) {
  return hive_trusted_syscall(SYS_munmap, address, size, 0, 0, 0);
}

void hive_advise(uintptr_t address, size_t size, int advice) {
  hive_trusted_syscall(SYS_madvise, address, size, advice, 0, 0);
}
