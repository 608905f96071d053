/* Public memory that the domain writes, for the host to read. */
#include "runtime/domain/kernel.h"
#include "runtime/domain/life.h"
#include "runtime/libc/wrappers/loan.h"

#include <errno.h>
#include <hive.h>
#include <string.h>
#include <sys/mman.h>

static void *checked(void *scratch, size_t size) {
  if (!scratch || scratch == MAP_FAILED)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return hive_block_from_host(scratch, size);
}

void hive_scratch_release(void *scratch, size_t size) {
  explicit_bzero(scratch, size);
  hive_scratch_return(scratch, size);
}

#if HIVE_FOR_SANDBOX
HIVE_IMPORT(__hive_take_scratch);
HIVE_IMPORT(__hive_return_scratch);

void *hive_scratch_take(size_t size) {
  int saved = errno;
  void *scratch =
      host___hive_take_scratch(hive_current_owner(), hive_current_life(), size);
  errno = saved;
  return checked(scratch, size);
}

void hive_scratch_return(void *scratch, size_t size) {
  host___hive_return_scratch(hive_current_owner(), scratch);
}
#else
/* Not malloc: a signal handler may call open or stat. */
HIVE_IMPORT(mmap);
HIVE_IMPORT(munmap);

/* A few blocks are kept, so that most wrappers call out only once. Instances
 * share them, so the list is the host's. */
enum { SPARE_COUNT = 8 };
HIVE_HOST static void *spares[SPARE_COUNT];

/* They are larger where read and write need them. */
static size_t spare_size(void) {
  return hive_must_copy() ? 256 << 10 : 4 << 10;
}

void *hive_scratch_take(size_t size) {
  if (size <= spare_size()) {
    for (unsigned i = 0; i < SPARE_COUNT; i++) {
      void *spare = __atomic_exchange_n(&spares[i], NULL, __ATOMIC_ACQUIRE);
      if (spare)
        return hive_block_from_host(spare, spare_size());
    }
    size = spare_size();
  }
  int saved = errno;
  void *scratch = host_mmap(NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = saved;
  return checked(scratch, size);
}

void hive_scratch_return(void *scratch, size_t size) {
  for (unsigned i = 0; size <= spare_size() && i < SPARE_COUNT; i++) {
    void *empty = NULL;
    if (__atomic_compare_exchange_n(&spares[i], &empty, scratch, false,
                                    __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      return;
  }
  host_munmap(scratch, size <= spare_size() ? spare_size() : size);
}
#endif
