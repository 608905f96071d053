#include <hive.h>

PRI_ENTRY(vault) int vault_length(void);
