/* Ownership of memory under MTE: a party's pages carry its number as their tag.
 * The host's have no tags at all, which is what lets any domain reach them. */
#include "mte.h"
#include "runtime/core/trusted.h"
#include "tags.h"

#include <sys/mman.h>
#include <sys/prctl.h>

#define PLAIN (PROT_READ | PROT_WRITE)
#define TAGGED (PLAIN | PROT_MTE)

/* Synchronous only: offered a choice, the kernel may let the access happen. */
static long check_thread(void) {
  return hive_syscall(SYS_prctl, PR_SET_TAGGED_ADDR_CTRL,
                      PR_TAGGED_ADDR_ENABLE | PR_MTE_TCF_SYNC, 0, 0, 0);
}

static long unmap(uintptr_t address, size_t size) {
  return hive_syscall(SYS_munmap, address, size, 0, 0, 0);
}

static long protect(uintptr_t address, size_t size, int protection) {
  return hive_syscall(SYS_mprotect, address, size, protection, 0, 0);
}

static long map_pages(uintptr_t address, size_t size, int protection,
                      int flags) {
  long result = hive_syscall(SYS_mmap, address, size, protection,
                             MAP_PRIVATE | MAP_ANONYMOUS | flags, -1UL);
  if (result >= 0 && (protection & PROT_MTE))
    hive_syscall(SYS_madvise, result, size, MADV_DONTDUMP, 0, 0);
  return result;
}

static long map_exactly(uintptr_t address, size_t size, int protection,
                        int flags) {
  long result = map_pages(address, size, protection, flags);
  if (result < 0 || (uintptr_t)result == address)
    return result < 0 ? result : 0;
  unmap(result, size); /* The address was taken as a mere hint. */
  return -EEXIST;
}

/* Until they are tagged the host can write the new pages, so zero them then. */
static long map_for(uintptr_t address, size_t size, unsigned party, int flags) {
  long error = map_exactly(address, size, party ? TAGGED : PLAIN, flags);
  if (!error && party)
    hive_set_tags_and_zero(hive_labelled(address, party), size);
  return error;
}

static long map(uintptr_t address, size_t size, unsigned party) {
  return map_for(address, size, party, MAP_FIXED_NOREPLACE);
}

static long reserve(uintptr_t address, size_t size) {
  return map_exactly(address, size, TAGGED,
                     MAP_FIXED_NOREPLACE | MAP_NORESERVE);
}

/* Linux never takes PROT_MTE off a page, so one that goes back to the host has
 * tag 0, and is closed to domains until it is replaced. */
static long assign(uintptr_t address, size_t size, unsigned party) {
  long error = protect(address, size, TAGGED);
  if (!error)
    hive_set_tags(hive_labelled(address, party), size);
  return error;
}

/* The old pages are the host's. Tags need anonymous memory, which the program's
 * own data is not. */
static long replace(uintptr_t address, size_t size, size_t kept,
                    unsigned party) {
  long copy = map_pages(0, size, PLAIN, 0);
  if (copy < 0)
    return copy;
  /* A thread that writes from now on faults, and waits for us. */
  long error = protect(address, size, PROT_READ);
  if (!error)
    hive_copy(copy, address, kept);
  if (!error && party == HIVE_HOST_PARTY) {
    error = hive_syscall(SYS_mremap, copy, size, size,
                         MREMAP_MAYMOVE | MREMAP_FIXED, address);
    if (error >= 0)
      return 0;
  }
  if (!error && !(error = map_for(address, size, party, MAP_FIXED)))
    hive_copy(hive_labelled(address, party), copy, kept);
  unmap(copy, size);
  return error;
}

long hive_mte_create(size_t page_size, size_t signal_frame_size) {
  static const struct hive_memory memory = {
      .check_thread = check_thread,
      .map = map,
      .reserve = reserve,
      .unmap = unmap,
      .assign = assign,
      .replace = replace,
      .request = hive_mte_trusted_request,
      .run_host = hive_mte_run_host,
  };
  return hive_create_domains(&memory, page_size, signal_frame_size);
}
