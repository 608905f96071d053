/* Ownership of memory under MTE: a party's pages carry its number as their tag.
 * The host's have no tags at all, which is what lets any domain reach them. */
#include "mte.h"
#include "runtime/core/trusted.h"
#include "runtime/kernel/kernel.h"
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

static long protect(uintptr_t address, size_t size, int protection) {
  return hive_trusted_syscall(SYS_mprotect, address, size, protection, 0, 0);
}

static long map_tagged(uintptr_t address, size_t size, int flags) {
  long error = hive_map_exactly(address, size, TAGGED, flags);
  if (!error)
    hive_advise(address, size, MADV_DONTDUMP);
  return error;
}

/* Until they are tagged the host can write the new pages, so zero them then. */
static long map_for(uintptr_t address, size_t size, unsigned party, int flags) {
  if (party == HIVE_HOST_PARTY)
    return hive_map_exactly(address, size, PLAIN, flags);
  long error = map_tagged(address, size, flags);
  if (!error)
    hive_set_tags_and_zero(hive_labelled(address, party), size);
  return error;
}

static long map(uintptr_t address, size_t size, unsigned party) {
  return map_for(address, size, party, MAP_FIXED_NOREPLACE);
}

long hive_mte_reserve(uintptr_t address, size_t size) {
  return map_tagged(address, size, MAP_FIXED_NOREPLACE | MAP_NORESERVE);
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
  long copy = hive_map_pages(0, size, PLAIN, 0);
  if (copy < 0)
    return copy;
  /* A thread that writes from now on faults, and waits for us. */
  long error = protect(address, size, PROT_READ);
  if (!error)
    hive_copy(copy, address, kept);
  if (!error && party == HIVE_HOST_PARTY) {
    error = hive_trusted_syscall(SYS_mremap, copy, size, size,
                                 MREMAP_MAYMOVE | MREMAP_FIXED, address);
    if (error >= 0)
      return 0;
  }
  if (!error && !(error = map_for(address, size, party, MAP_FIXED)))
    hive_copy(hive_labelled(address, party), copy, kept);
  hive_unmap_pages(copy, size);
  return error;
}

long hive_mte_create(size_t page_size, size_t signal_frame_size) {
  static const struct hive_memory memory = {
      .check_thread = check_thread,
      .map = map,
      .unmap = hive_unmap_pages,
      .assign = assign,
      .replace = replace,
  };
  long error = hive_map_runtime(&memory, page_size);
  return error ? error
               : hive_create_domains(&memory, &hive_mte_gates, page_size,
                                     signal_frame_size);
}
