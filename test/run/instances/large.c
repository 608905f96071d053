// Large heaps keep their contents, and stay closed, as their instances take turns.
// On mte each part gets its tag back when it is touched.
//
// RUN: %hive_cc -O2 -Wno-hive-escape -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -Wno-hive-escape %s -o %t
// RUN: %run %t own
// RUN: %stopped %t sibling | grep 'reached outside the running instance'

#include "../Inputs/secret.h"
#include "Inputs/clients.h"

enum { INSTANCES = 20, BLOCKS = 4, SIZE = 100000 };

PRI_ENTRY(client) char *keep(int mark) {
  char *block = malloc(SIZE);
  write_secret(block);
  block[SIZE - 1] = (char)mark;
  return block;
}

PRI_ENTRY(client) int mark_of(const char *block) { return block[SIZE - 1]; }
PRI_ENTRY(client) void drop(char *block) { free(block); }
PRI_ENTRY(client) void thief(const char *block) { steal(block); }

int main(int argc, char **argv) {
  hive_instance all[INSTANCES];
  char *blocks[INSTANCES][BLOCKS];
  for (int i = 0; i < INSTANCES; i++) {
    all[i] = fresh();
    for (int j = 0; j < BLOCKS; j++)
      blocks[i][j] = keep(i * BLOCKS + j);
  }
  for (int j = 0; j < BLOCKS; j++)
    for (int i = 0; i < INSTANCES; i++) {
      use(all[i]);
      EXPECT(mark_of(blocks[i][j]) == i * BLOCKS + j);
      if (j % 2)
        drop(blocks[i][j - 1]);
    }
  if (IS("sibling"))
    thief(blocks[INSTANCES - 14][BLOCKS - 1]);
}
