/* The domain `client`, with instances. */
#ifndef CLIENTS_H
#define CLIENTS_H

#include "../../Inputs/check.h"

#include <errno.h>
#include <hive.h>
#include <string.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);

#define FAILS(call, error) EXPECT((call) == -1 && errno == (error))
#define IS(text) (strcmp(argv[1], text) == 0)

static inline void use(hive_instance instance) {
  EXPECT(hive_select(instance) == 0);
}

/* A new instance, selected. */
static inline hive_instance fresh(void) {
  hive_instance instance = hive_create("client");
  use(instance);
  return instance;
}

static inline struct hive_counters counters(void) {
  struct hive_counters result;
  EXPECT(hive_get_counters("client", &result) == 0);
  return result;
}

#endif
