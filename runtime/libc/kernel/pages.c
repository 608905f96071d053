/* Calls about pages. The kernel has no say over private ones, which are never
 * swapped or dumped, so the domain answers for those itself. */
#include "runtime/libc/kernel/exchange.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>

enum { PAGE = 4096 };

static size_t pages_in(size_t size) { return size / PAGE + (size % PAGE != 0); }

static long advise(void *start, size_t size, int advice) {
  switch (advice) {
  case MADV_DONTNEED:
    memset(start, 0, pages_in(size) * PAGE);
    return 0;
  case MADV_COLD:
  case MADV_DONTDUMP:
  case MADV_FREE:
  case MADV_HUGEPAGE:
  case MADV_NOHUGEPAGE:
  case MADV_NORMAL:
  case MADV_RANDOM:
  case MADV_SEQUENTIAL:
  case MADV_UNMERGEABLE:
  case MADV_WILLNEED:
    return 0;
  default:
    return -EINVAL;
  }
}

static long answer(long number, void *start, size_t size, long argument) {
  if (number == SYS_mlock || number == SYS_mlock2 || number == SYS_munlock)
    return 0;
  if ((uintptr_t)start % PAGE)
    return -EINVAL;
  switch (number) {
  case SYS_madvise:
    return advise(start, size, (int)argument);
  case SYS_mincore:
    memset((void *)argument, 1, pages_in(size));
    return 0;
  case SYS_mprotect:
    return (int)argument == (PROT_READ | PROT_WRITE) ? 0 : -EACCES;
  case SYS_msync:
    return 0;
  default:
    return -EINVAL;
  }
}

static long map(struct exchange *exchange, size_t size) {
  long address = hive_exchange(exchange, LONG_MAX);
  if (address >= 0)
    hive_check_mapping((void *)address, size);
  return address;
}

static long attach(struct exchange *exchange) {
  struct shmid_ds segment;
  long error =
      HIVE_KERNEL_CALL(SYS_shmctl, exchange->arguments[0], IPC_STAT, &segment);
  return error < 0 ? error : map(exchange, segment.shm_segsz);
}

long hive_exchange_pages(struct exchange *exchange) {
  long number = exchange->number, *a = exchange->arguments;
  if (number == SYS_shmat)
    return attach(exchange);
  if (number == SYS_brk)
    return map(exchange, 1);
  /* Without MAP_FIXED, the address is only a hint. */
  bool names_pages = number != SYS_mmap || a[3] & MAP_FIXED;
  if (names_pages && a[1] && hive_overlaps_private((void *)a[0], a[1]))
    return answer(number, (void *)a[0], a[1], a[2]);
  if (number == SYS_mmap || number == SYS_mremap)
    return map(exchange, number == SYS_mmap ? a[1] : a[2]);

  struct part residence = {0};
  if (number == SYS_mincore)
    hive_add_part(exchange, &residence, &a[2], pages_in(a[1]), NULL);
  long result = hive_exchange(exchange, 0);
  hive_take_back(&residence, result ? 0 : residence.size);
  hive_end_exchange(exchange);
  return result;
}
