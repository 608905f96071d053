#include <hive.h>

PRI_FUN(vault) void mix(char *key) { key[0] ^= 1; }

PRI_VAR(log) int last;
PRI_ENTRY(log) void record(int event) { last = event; }

/* The link drops this one, and keeps its namesake in vault.c. */
void never_linked(void);
PRI_FUN(vault) __attribute__((noinline)) static void hash(void) {
  never_linked();
}
PRI_FUN(vault) void also_dropped(void) { hash(); }

void audit(const int *event) {}
void notify(int event) {}
void trace(int count, ...) {}
void never_linked(void) {}
