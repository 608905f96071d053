/* Ownership of memory in a Realm. As under mte, a party's pages have its number
 * as their tag. The monitor supplies them, zeroed and tagged, on first use.
 *
 * The process has the same addresses mapped without access, so that its limits
 * count them. Whatever the kernel does about that, no secret relies on it.
 */
#include "calls.h"
#include "cca.h"
#include "runtime/core/trusted.h"
#include "runtime/monitors/mte/mte.h"
#include "runtime/monitors/mte/tags.h"

#include <sys/mman.h>

static long check_thread(void) { return 0; }

static long set_owner(uintptr_t address, size_t size, unsigned party) {
  return hive_set_pages(address, size,
                        party == HIVE_HOST_PARTY
                            ? HIVE_PAGE_SHARED
                            : HIVE_PAGE_COMMON | party << HIVE_PAGE_TAG_SHIFT);
}

static long map_in_process(uintptr_t address, size_t size, unsigned party) {
  int protection =
      party == HIVE_HOST_PARTY ? PROT_READ | PROT_WRITE : PROT_NONE;
  return hive_map_exactly(address, size, protection, MAP_FIXED) ? -ENOMEM : 0;
}

static long map(uintptr_t address, size_t size, unsigned party) {
  long error = map_in_process(address, size, party);
  return error ? error : set_owner(address, size, party);
}

/* Callers take the pages for gone, and the next owner of the address could find
 * them. Only a kernel that withholds a table can cause that. */
static long unmap(uintptr_t address, size_t size) {
  if (hive_set_pages(address, size, HIVE_PAGE_CLOSED))
    hive_abort_realm();
  hive_unmap_pages(address, size);
  return 0;
}

/* Memory is encrypted for its world, so no page changes worlds with its
 * contents. They are copied. */
static void hand_over(uintptr_t page, unsigned from, unsigned to) {
  uint64_t contents[HIVE_REALM_PAGE / sizeof(uint64_t)];
  hive_copy((uintptr_t)contents, hive_labelled(page, from), sizeof contents);
  if (set_owner(page, sizeof contents, to))
    hive_abort_realm();
  hive_copy(hive_labelled(page, to), (uintptr_t)contents, sizeof contents);
}

/* Whatever can fail comes first: a caller that gets an error must be right in
 * thinking that its pages are still private. */
static long assign(uintptr_t address, size_t size, unsigned party) {
  uintptr_t end = address + size;
  for (uintptr_t page = address; page < end; page += HIVE_REALM_PAGE)
    if (party == HIVE_HOST_PARTY && hive_transfer_owner(page) != party &&
        map_in_process(page, HIVE_REALM_PAGE, party))
      return -ENOMEM;
  for (uintptr_t page = address; page < end; page += HIVE_REALM_PAGE)
    if (hive_transfer_owner(page) != party)
      hand_over(page, hive_transfer_owner(page), party);
  if (party != HIVE_HOST_PARTY)
    map_in_process(address, size, party);
  return 0;
}

/* The host's pages are always open to domains, and initialised variables came
 * with the image. */
static long replace(uintptr_t address, size_t size, size_t kept,
                    unsigned party) {
  if (party == HIVE_HOST_PARTY)
    return 0;
  if (!kept)
    return set_owner(address, size, party);
  hive_set_tags(hive_labelled(address, party), size);
  return 0;
}

long hive_cca_start(void) {
  static const struct hive_memory memory = {
      .is_lazy = true,
      .is_closed_to_kernel = true,
      .check_thread = check_thread,
      .map = map,
      .unmap = unmap,
      .assign = assign,
      .replace = replace,
  };
  long error = map(HIVE_THREADS, HIVE_REALM_PAGE, HIVE_TRUSTED_PARTY);
  return error ? error
               : hive_create_domains(&memory, &hive_mte_gates, HIVE_REALM_PAGE,
                                     HIVE_CCA_SIGNAL_STACK_SIZE);
}
