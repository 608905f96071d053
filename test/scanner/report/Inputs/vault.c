#include <hive.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

PRI_VAR(vault) char key[5000];
PRI_VAR(vault) long uses[8] = {1};
PRI_VAR(vault) _Thread_local char scratch[32];

HIVE_HOST void audit(int event);
/* Only the link can tell where these are. */
void notify(int event), trace(int count, ...), mix(char *), record(int event);
void never_linked(void);

static inline int twice(int n) { return 2 * n; }
__attribute__((noinline)) static int hash(int n) { return n * 31 + rand(); }

PRI_ENTRY(vault) int unlock(int n) {
  audit(1);
  notify(2);
  audit(twice(n));
  trace(1, n);
  mix(key);
  record(n);
  uses[n & 7] += snprintf(scratch, sizeof scratch, "%d", n);
  return hash(n) + puts(key);
}

PRI_ENTRY(vault) static int each(int (*visit)(int)) {
  audit(unlock(0));
  return visit(1) + visit(2);
}

PRI_FUN(vault) void dropped(void) { never_linked(); }

int main(void) { return each(abs); }
