#include <hive.h>

PRI_VAR(vault) extern int balance;
PRI_FUN(vault) void audit(void);
PRI_ENTRY(vault) int deposit(int amount);
