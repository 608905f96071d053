// Faults in a row leave the process's memory and descriptors as they were.
//
// RUN: %each_kind 'ordinary instances sandbox' \
// RUN:   %if x86_64 %{ %if vm %{ -DCOUNT=2000 %} %else %{ -DCOUNT=5000 %} %} %else %{ -DCOUNT=1000 %}

#include "Inputs/recovery.h"

#include <fcntl.h>
#include <sys/mman.h>

HIVE_ALLOW(box, open);
HIVE_ALLOW(box, mmap);

PRI_VAR(box) static char *volatile kept;

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int fail(int round) {
  kept = memset(malloc(100 + round % 5000), 1, 100);
  if (round % 16 == 0) {
    open("/dev/null", O_RDONLY);
    mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  }
  if (round % 3 == 0)
    abort();
  return crash();
}

struct usage {
  long size, resident, mappings;
};

static struct usage measure(void) {
  struct usage now = {0};
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(fscanf(file, "%ld %ld", &now.size, &now.resident) == 2);
  fclose(file);
  file = fopen("/proc/self/maps", "r");
  for (int c; (c = getc(file)) != EOF;)
    now.mappings += c == '\n';
  fclose(file);
  return now;
}

static void fail_often(int count) {
  for (int round = 0; round < count; round++)
    EXPECT(fail(round * 7) == FAILED && hive_last_fault());
}

int main(void) {
  open_box();
  measure();
  fail_often(1000);
  struct usage before = measure();
  int descriptors = count_descriptors();
  fail_often(COUNT);
  struct usage after = measure();
  printf("%d faults: pages %+ld, resident %+ld, mappings %+ld\n", COUNT,
         after.size - before.size, after.resident - before.resident,
         after.mappings - before.mappings);
  // An emulator's own pages count too.
  EXPECT(after.size - before.size <= 64 &&
         after.resident - before.resident <= 64);
  EXPECT(after.mappings == before.mappings &&
         count_descriptors() == descriptors);
}
