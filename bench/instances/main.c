/* The program that figures.py runs, on either monitor. */
#include "meter.h"
#include "parts.h"

#include <string.h>

static const struct {
  const char *name;
  part *run;
} parts[] = {
    {"calls", measure_calls},
    {"memory", measure_memory},
    {"list", measure_list},
    {"B+ tree", measure_tree},
    {"hash table", measure_table},
#ifdef __x86_64__ /* QEMU's user mode has no seccomp. */
    {"system calls", check_system_calls},
#endif
};

int main(int argc, char **argv) {
  for (size_t i = 0; argc > 3 && i < COUNT(parts); i++) {
    if (strcmp(parts[i].name, argv[2]) == 0) {
      start_meter(argv[1]);
      for (char **count = argv + 3; *count; count++)
        parts[i].run(*count, strtoul(*count, NULL, 10));
      return EXIT_SUCCESS;
    }
  }
  fprintf(stderr, "usage: %s SETTING PART INSTANCES...\n", argv[0]);
  return EXIT_FAILURE;
}
