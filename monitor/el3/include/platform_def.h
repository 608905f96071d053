/* Comes before TF-A's header of this name, to make room in BL31's address space
 * for three views of DRAM. */
#ifndef HIVE_MONITOR_EL3_PLATFORM_DEF_H
#define HIVE_MONITOR_EL3_PLATFORM_DEF_H

#include_next <platform_def.h>

#ifdef IMAGE_BL31
#undef PLAT_VIRT_ADDR_SPACE_SIZE
#define PLAT_VIRT_ADDR_SPACE_SIZE (1ULL << 34)
#endif

#endif
