// Runs a test with each version of the x86-64 routines that this processor has.
#include "runtime/libc/string/x86_64/routines.h"

#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void test(const char *argument);

// glibc's stands in.
void *__musl_memmem(const void *s, size_t n, const void *part, size_t m) {
  return ((__typeof__(memmem) *)dlsym(RTLD_NEXT, "memmem"))(s, n, part, m);
}

// An argument turns `rep movsb` and `rep stosb` on.
int main(int argc, char **argv) {
  assert(strlen("examines the processor") && hive_cpu.width >= 16);
  assert((hive_cpu.width >= 32) == !!__builtin_cpu_supports("x86-64-v3"));
  for (unsigned width = hive_cpu.width; width >= 16; width /= 2) {
    hive_cpu.width = width;
    hive_cpu.fast_rep = argc > 1;
    test(NULL);
    printf("passed with %u bytes\n", width);
  }
}
