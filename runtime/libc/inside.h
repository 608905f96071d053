/* Marks a file of a sandbox's libc whose functions need no HIVE_ALLOW. */
#include "format/hive_format.h"

__asm__(".pushsection " HIVE_STAYS_INSIDE_SECTION ", \"e\"\n.popsection");
