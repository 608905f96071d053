// Either stack can run out, and no frame is large enough to step over a guard.
// RUN: %hive_cc -O2 %s -o %t
// RUN: not %run %t control 2>&1 | FileCheck %s
// RUN: not %run %t data 2>&1 | FileCheck %s
// RUN: not %run %t frame 2>&1 | FileCheck %s
// RUN: not %run %t vla 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: stack-overflow

#include <hive.h>
#include <stdint.h>
#include <string.h>

PRI_VAR(1) static volatile long sink = 1;
PRI_VAR(1) static char *volatile escaped;

__attribute__((noinline)) static void control(void) {
  if (sink)
    control();
  sink++;
}

__attribute__((noinline)) static void data(void) {
  char bytes[4000];
  escaped = bytes;
  if (sink)
    data();
  sink++;
}

__attribute__((noinline)) static void frame(void) {
  char bytes[1UL << 47];
  escaped = bytes;
}

__attribute__((noinline)) static void vla(size_t count) {
  long words[count];
  escaped = (char *)words;
}

PRI_ENTRY(1) void exhaust(const char *what) {
  if (strcmp(what, "control") == 0)
    control();
  else if (strcmp(what, "data") == 0)
    data();
  else if (strcmp(what, "frame") == 0)
    frame();
  else
    vla((SIZE_MAX >> 3) + 1 + sink);
}

int main(int argc, char **argv) { exhaust(argv[1]); }
