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
  char line[100];
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(fgets(line, sizeof line, file) && fclose(file) == 0);
  return strtol(strchr(line, ' '), NULL, 10) * sysconf(_SC_PAGESIZE);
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
