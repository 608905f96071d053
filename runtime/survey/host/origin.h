/* Guesses where a private pointer crossed the boundary. */
#ifndef HIVE_SURVEY_ORIGIN_H
#define HIVE_SURVEY_ORIGIN_H

#include "runtime/core/report.h"

struct hive_origin {
  const char *how;      /* Words to put before the function. */
  const char *function; /* NULL if there is no guess. */
};

/* Called in the thread that had the fault. */
struct hive_origin __hive_guess_origin(const struct hive_fault *fault);

#endif
