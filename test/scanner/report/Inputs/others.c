#include <hive.h>

PRI_FUN(vault) void mix(char *key) { key[0] ^= 1; }

PRI_VAR(log) int last;
PRI_ENTRY(log) void record(int event) { last = event; }

void audit(int event) {}
void notify(int event) {}
void trace(int count, ...) {}
void never_linked(void) {}
