// Wrappers refuse answers that would turn them against the domain's memory.
// RUN: %hive_cc -O2 -fno-builtin %s -o %t -Wl,--wrap=read,--wrap=calloc
// RUN: %run %t honest < %s | FileCheck %s --check-prefix=HONEST
// RUN: not %run %t count < %s 2>&1 | FileCheck %s
// RUN: not %run %t memory < %s 2>&1 | FileCheck %s
// HONEST: {{^}}// Wrappers
// CHECK: ERROR: Hive: bad-pointer

#include <hive.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

PRI_VAR(1) char state[8192];

PRI_ENTRY(1) void *locate(void) { return state; }

PRI_ENTRY(1) void echo(void) {
  state[read(STDIN_FILENO, state, 11)] = '\0';
  puts(state);
}

static void *false_memory;
static int false_count;

ssize_t __real_read(int fd, void *buffer, size_t size);
ssize_t __wrap_read(int fd, void *buffer, size_t size) {
  return __real_read(fd, buffer, size) + false_count;
}

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
  return false_memory ? false_memory : __real_calloc(count, size);
}

int main(int argc, char **argv) {
  false_count = strcmp(argv[1], "count") == 0;
  false_memory = strcmp(argv[1], "memory") == 0 ? locate() : NULL;
  echo();
}
