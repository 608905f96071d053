#ifndef CHECK_H
#define CHECK_H

#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define assert_text(actual, expected) assert(strcmp(actual, expected) == 0)

/* A copy of a literal that is in private memory, as the literal is not. */
#define PRIVATE(literal) ((char[]){literal})

#endif
