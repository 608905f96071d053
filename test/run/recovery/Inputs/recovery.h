/* The domain `box`, of the kind that -DKIND gives, and ways to make it fault. */
#ifndef RECOVERY_H
#define RECOVERY_H

#include "../../Inputs/check.h"

#include <dirent.h>
#include <errno.h>
#include <hive.h>
#include <stdlib.h>
#include <string.h>

#ifndef KIND
#define KIND 0
#endif

HIVE_DOMAIN(box, KIND);

#define IS(text) (strcmp(argv[1], text) == 0)
#define FAILED (-1)

static int *volatile nowhere;

static inline int crash(void) { return *nowhere; }

/* Selects a new instance, if `box` has any. */
static inline hive_instance open_box(void) {
  if (!((KIND)&HIVE_INSTANCES))
    return 0;
  hive_instance instance = hive_create("box");
  EXPECT(hive_select(instance) == 0);
  return instance;
}

static inline int is_fault(const char *kind, const char *domain) {
  const struct hive_fault_info *fault = hive_last_fault();
  return fault && !strcmp(fault->kind, kind) && !strcmp(fault->domain, domain);
}

static inline int count_descriptors(void) {
  DIR *list = opendir("/proc/self/fd");
  int count = 0;
  while (readdir(list))
    count++;
  closedir(list);
  return count;
}

#endif
