/* Prints, between tabs, the number of instances, the bytes of resident memory
 * and of page tables that each has added, and the process's mappings. */
#include "parts.h"
#include "small.h"

#include <errno.h>
#include <string.h>

static double status_bytes(const char *field) {
  FILE *status = fopen("/proc/self/status", "r");
  require(status, "/proc/self/status");
  char line[256];
  errno = ENOENT;
  do
    require(fgets(line, sizeof line, status), field);
  while (strncmp(line, field, strlen(field)) != 0);
  fclose(status);
  return 1024 * strtod(line + strlen(field), NULL);
}

static size_t count_mappings(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  require(maps, "/proc/self/maps");
  size_t lines = 0;
  for (int c; (c = getc(maps)) != EOF;)
    lines += c == '\n';
  fclose(maps);
  return lines;
}

void measure_memory(const char *column, size_t instances) {
  static double resident, tables;
  if (!small_count) {
    prepare_small();
    /* Code that runs for the first time is no instance's cost. */
    grow_small(1);
    resident = status_bytes("VmRSS:");
    tables = status_bytes("VmPTE:");
  }
  grow_small(instances);
  double added = (double)(instances - 1);
  double each_resident = (status_bytes("VmRSS:") - resident) / added;
  double each_tables = (status_bytes("VmPTE:") - tables) / added;
  printf("%s\t%.1f\t%.1f\t%zu\n", column, each_resident, each_tables,
         count_mappings());
}
