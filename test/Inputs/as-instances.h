/* Included before a test's source, this gives its domains instances. Each has
 * one, which every thread selects. The link needs --wrap=pthread_create. */
#if !defined(HIVE_DISABLE) && !defined(__ASSEMBLER__) && !defined(__cplusplus)
#include <hive.h>

HIVE_DOMAIN(1, HIVE_INSTANCES);
HIVE_DOMAIN(2, HIVE_INSTANCES);
HIVE_DOMAIN(tested, HIVE_INSTANCES);
HIVE_DOMAIN(whole, HIVE_INSTANCES);
#endif
