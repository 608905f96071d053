/* Which of the program's instructions and lines a violation is counted at. */
#ifndef HIVE_SURVEY_SITE_H
#define HIVE_SURVEY_SITE_H

#include "runtime/core/report.h"

struct hive_place {
  uintptr_t site;
  char source[512], function[128]; /* Empty if unknown. */
};

/* The innermost frame that is neither libc's nor the runtime's. For a private
 * call, that starts from the caller. */
uintptr_t __hive_find_site(const struct hive_fault *fault);

void __hive_find_place(uintptr_t site, struct hive_place *place);

/* Inlining and unrolling give one expression many instructions. */
bool __hive_is_same_place(const struct hive_place *a,
                          const struct hive_place *b);

/* The name of the function at `pc`, or NULL. */
const char *__hive_function_at(uintptr_t pc);

#endif
