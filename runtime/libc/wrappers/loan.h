/* Host memory that stands in for private memory during one call out.
 *
 * The host cannot follow a private pointer, so a wrapper lends it a copy. A
 * pointer that is NULL or already the host's is passed on as it is.
 */
#ifndef HIVE_LOAN_H
#define HIVE_LOAN_H

#include "runtime/libc/wrappers/fields.h"

#include <stdbool.h>
#include <stddef.h>

enum loan_kind {
  LOAN_IN = 1,     /* The host reads it. Otherwise it sees zeros. */
  LOAN_OUT = 2,    /* The host fills it. */
  LOAN_STRING = 4, /* What it fills in ends at a NUL. */
  /* Higher bits are the words that it fills with addresses of its own. */
  LOAN_ADDRESSES_SHIFT = 3,
};

struct loans {
  unsigned count;
  struct loan {
    void *original, *copy;
    size_t size;
    unsigned kind;
  } list[6];
};

/* Zeroed host memory, and its return, which wipes it. Neither changes errno;
 * if the host has no memory left, the program ends with a report. */
void *hive_scratch_take(size_t size);
void hive_scratch_release(void *scratch, size_t size);
/* The same return, of a block that the caller has wiped. */
void hive_scratch_return(void *scratch, size_t size);

void *hive_lend(struct loans *loans, const void *object, size_t size,
                unsigned kind);
/* The host reads only what `send` copies. */
void *hive_lend_fields(struct loans *loans, const void *object, size_t size,
                       unsigned kind, hive_copier *send);
char *hive_lend_string(struct loans *loans, const char *string);
/* A list that ends in NULL, such as argv. */
char **hive_lend_strings(struct loans *loans, char *const *list);

/* Ends the loans. What the host wrote is copied back if the call succeeded. */
void hive_settle(struct loans *loans, bool succeeded);

#endif
