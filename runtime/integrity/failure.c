#include "integrity.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void hive_integrity_abort(const char *message) {
  dprintf(STDERR_FILENO, "==%d==ERROR: Hive: %s\n", getpid(), message);
  abort();
}
