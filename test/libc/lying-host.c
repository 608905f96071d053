// Wrappers refuse answers that would turn them against the domain's memory.
// RUN: %hive_cc -O2 -fno-builtin %s -o %t -Wl,--wrap=fread,--wrap=mmap
// RUN: %run %t honest < %s | FileCheck %s --check-prefix=HONEST
// RUN: not %run %t count < %s 2>&1 | FileCheck %s
// RUN: not %run %t memory < %s 2>&1 | FileCheck %s
// HONEST: {{^}}// Wrappers
// CHECK: ERROR: Hive: bad-pointer

#include <hive.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>

PRI_VAR(1) char state[8192];

PRI_ENTRY(1) void *locate(void) { return state; }

PRI_ENTRY(1) void echo(void) {
  state[fread(state, 1, 11, stdin)] = '\0';
  puts(state);
}

static void *false_memory;
static int false_count;

size_t __real_fread(void *buffer, size_t size, size_t count, FILE *stream);
size_t __wrap_fread(void *buffer, size_t size, size_t count, FILE *stream) {
  return __real_fread(buffer, size, count, stream) + false_count;
}

void *__real_mmap(void *, size_t, int, int, int, off_t);
void *__wrap_mmap(void *at, size_t size, int access, int flags, int fd,
                  off_t offset) {
  return false_memory && fd < 0
             ? false_memory
             : __real_mmap(at, size, access, flags, fd, offset);
}

int main(int argc, char **argv) {
  false_count = strcmp(argv[1], "count") == 0;
  false_memory = strcmp(argv[1], "memory") == 0 ? locate() : NULL;
  echo();
}
