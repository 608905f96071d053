/* Ownership of memory under protection keys: a party's pages have its number as
 * their key. */
#include "pku.h"
#include "runtime/core/trusted.h"
#include "runtime/kernel/kernel.h"

#include <sys/mman.h>

static long check_thread(void) { return 0; }

static long assign(uintptr_t address, size_t size, unsigned party) {
  hive_advise(address, size, party ? MADV_DONTDUMP : MADV_DODUMP);
  return hive_trusted_syscall(SYS_pkey_mprotect, address, size,
                              PROT_READ | PROT_WRITE, party, 0);
}

/* Nobody can touch the new pages until they have their key. */
static long map(uintptr_t address, size_t size, unsigned party) {
  bool is_lane = address >= HIVE_THREADS;
  long error =
      hive_map_exactly(address, size, PROT_NONE,
                       MAP_FIXED_NOREPLACE | (is_lane ? MAP_NORESERVE : 0));
  if (error)
    return error;
  if (is_lane) /* A stack's first frame should not cost 2 MiB. */
    hive_advise(address, size, MADV_NOHUGEPAGE);
  if ((error = assign(address, size, party)))
    hive_unmap_pages(address, size);
  return error;
}

/* Any page can take a key where it is. What is not kept is a domain's bss. */
static long replace(uintptr_t address, size_t size, size_t kept,
                    unsigned party) {
  return assign(address, size, party);
}

static const struct hive_memory memory = {
    .check_thread = check_thread,
    .map = map,
    .unmap = hive_unmap_pages,
    .assign = assign,
    .replace = replace,
};

/* This runs with the host's rights. It takes every key, used or not: a program
 * that had one of its own would need a way to write PKRU. */
long hive_pku_create(size_t page_size, size_t signal_frame_size) {
  for (long party = 1; party <= HIVE_TRUSTED_PARTY; party++)
    if (hive_syscall(SYS_pkey_alloc, 0, PKEY_DISABLE_ACCESS, 0, 0, 0) != party)
      return -ENOSPC;
  long error = hive_map_runtime(&memory, page_size);
  return error ? error
               : hive_pku_host_request(HIVE_REQUEST_CREATE, page_size,
                                       signal_frame_size);
}

long hive_pku_serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  if (request == HIVE_REQUEST_MAP_LABEL && caller == HIVE_TRUSTED_PARTY)
    return hive_pku_map_label(a, b);
  if (request != HIVE_REQUEST_CREATE)
    return hive_serve(request, a, b, caller);
  long error = hive_create_domains(&memory, &hive_pku_gates, a, b);
  if (error)
    return error;
  hive_state->features = hive_pku_features();
  return hive_trusted_syscall(
      SYS_madvise, HIVE_THREADS + HIVE_CONTROL_TOP - HIVE_REQUEST_STACK_SIZE,
      HIVE_REQUEST_STACK_SIZE, MADV_WIPEONFORK, 0, 0);
}
