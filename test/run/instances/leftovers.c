// A destroyed instance leaves nothing behind in the host's memory.
//
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t

#include "Inputs/clients.h"

#include <sys/stat.h>
#include <unistd.h>

enum { ROUNDS = 1500, SIZE = 4000 };

PRI_VAR(client) static char text[SIZE];

PRI_ENTRY(client) HIVE_BORROWED(SIZE) const char *lend(void) {
  struct stat status;
  EXPECT(stat(strcpy(text, "/"), &status) == 0);
  return text;
}

static long resident_bytes(void) {
  long pages;
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(fscanf(file, "%*d %ld", &pages) == 1 && fclose(file) == 0);
  return pages * sysconf(_SC_PAGESIZE);
}

int main(void) {
  long before = 0;
  for (int i = 0; i < ROUNDS; i++) {
    hive_instance instance = fresh();
    EXPECT(strcmp(lend(), "/") == 0 && hive_destroy(instance) == 0);
    if (i == 10)
      before = resident_bytes();
  }
  EXPECT(resident_bytes() - before < ROUNDS * SIZE / 4);
}
