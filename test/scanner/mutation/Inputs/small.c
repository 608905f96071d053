#include <hive.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef FLAGS
HIVE_DOMAIN(vault, FLAGS);
#endif

PRI_VAR(vault) static atomic_int calls;

PRI_FUN(vault) static int compare(const void *a, const void *b) {
  return memcmp(a, b, sizeof(long));
}

PRI_ENTRY(vault) long least(const char *text) {
  long numbers[64];
  for (int i = 0; i < 64; i++)
    numbers[i] = strtol(text + i % strlen(text), NULL, 0);
  qsort(numbers, 64, sizeof *numbers, compare);
  return numbers[0] + calls++;
}

int main(int argc, char **argv) { return (int)least(argv[argc - 1]); }
