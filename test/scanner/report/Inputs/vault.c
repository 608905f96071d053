#include <hive.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

PRI_VAR(vault) char key[5000];
PRI_VAR(vault) long uses[8] = {1};
PRI_VAR(vault) _Thread_local char scratch[32];
/* The private libc has the second. */
PRI_VAR(vault) void *volatile hooks[] = {getpid, strlen};

/* Its annotation gives it a wrapper, which is no caller of interest. */
HIVE_HOST void audit(HIVE_IN(1) const int *event);
/* Only the link can tell where these are. */
void notify(int event), trace(int count, ...), mix(char *), record(int event);
void never_linked(void);

static inline int twice(int n) { return 2 * n; }
__attribute__((noinline)) static int hash(int n) { return n * 31 + rand(); }

PRI_ENTRY(vault) int unlock(int n) {
  audit(&n);
  notify(hooks[n] != NULL);
  audit(&(int){twice(n)});
  trace(1, n);
  mix(key);
  record(n);
  uses[n & 7] += snprintf(scratch, sizeof scratch, "%d", n);
  return hash(n) + puts(key);
}

PRI_ENTRY(vault) static int each(int (*visit)(int)) {
  audit(&(int){unlock(0)});
  return visit(1) + visit(2);
}

PRI_FUN(vault) void dropped(void) { never_linked(); }

int main(void) { return each(abs); }
