/* What the monitor's state machine needs from a machine, and offers to it. */
#ifndef HIVE_MONITOR_CORE_PLATFORM_H
#define HIVE_MONITOR_CORE_PLATFORM_H

#include "../abi/dmi.h"

#include <stdbool.h>
#include <stddef.h>

/* Memory is tracked below this many GiB, which is what one L0 entry covers. */
#define MAX_REGIONS 4

struct machine {
  uint64_t start, end; /* DRAM. The start is a multiple of 1 GiB. */
  /* The monitor's own part of DRAM, which lies within one GiB and starts at a
   * multiple of DMI_L1_SIZE. The host's GPT has it as Realm memory. */
  uint64_t pool_start, pool_end;
  /* The host's L0 table. It has an L1 table for each GiB of DRAM, in which a
   * contiguous descriptor covers 2 MiB. */
  uint64_t host_gpt;
};

/* Returns the first of `pages` zeroed pages that are Realm memory in every GPT,
 * for the platform's own use. */
uint64_t monitor_init(const struct machine *machine, unsigned pages);

/* Serves one call, in place. Any number of cores may be in it. */
void monitor_call(uint64_t x[DMI_REGISTERS]);

/* One lock covers all of the monitor's state. It is free while a Realm runs. */
void platform_lock(void);
void platform_unlock(void);
__attribute__((noreturn)) void platform_panic(const char *invariant);

/* Where the monitor sees physical memory, in the address space of that GPI. The
 * host's GPT is in force, and has to agree. */
void *platform_map(uint64_t pa, unsigned gpi);
/* Zeroes a page, and gives all of it that tag. */
void platform_scrub(void *page, unsigned tag);
/* Cleans and invalidates a page's data and tags in one address space. */
void platform_evict(uint64_t pa, unsigned gpi);
/* Makes what was written to a page visible to instruction fetches. */
void platform_sync_code(void *page);
/* When these return, no core uses what it has cached from any GPT, or DTT. */
void platform_flush_gpts(void);
void platform_flush_dtts(void);

/* SHA-256. */
struct hash {
  uint64_t opaque[16];
};
void platform_hash_begin(struct hash *hash);
void platform_hash_add(struct hash *hash, const void *data, size_t size);
void platform_hash_end(struct hash *hash, uint8_t digest[32]);

struct world {
  uint64_t dtt, gpt;        /* The top tables. */
  uint64_t name, gpt_index; /* TPIDR_EL0 and TPIDRRO_EL0. */
};

/* Runs the context until an exception, and updates it; `pc` is then the ELR.
 * The core starts with nothing cached from any GPT or DTT. Only `gpt` and
 * `gpt_index` differ between the runs of one monitor_call. */
void platform_run(struct hive_realm_context *context,
                  const struct world *world);

#endif
