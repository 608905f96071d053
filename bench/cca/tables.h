/* A Realm with many instances, whose tables the monitor's code has built. */
#ifndef BENCH_CCA_TABLES_H
#define BENCH_CCA_TABLES_H

#include "utils/fake-machine/fake.h"

enum { GROUPS = 91, VISITED_PAGES = 12 };

/* A buffer of the host's, on huge pages. */
enum { BUFFER = 0x20000000, BUFFER_SIZE = 8 << 20 };

/* A group's tables, and the pages that an entry to it touches. */
struct visit {
  struct world world;
  uint64_t addresses[VISITED_PAGES];
};

void boot_machine(void);

/* Page tables come from the monitor's region, or else from the kernel. */
void build_realm(bool uses_region, struct visit visits[GROUPS]);

#endif
