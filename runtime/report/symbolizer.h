/* Source lines and inlined calls, from llvm-symbolizer. */
#ifndef HIVE_REPORT_SYMBOLIZER_H
#define HIVE_REPORT_SYMBOLIZER_H

#include <stdbool.h>
#include <stdint.h>

struct hive_source {
  const char *function, *place; /* NULL if unknown. */
  bool is_inlined;              /* The next answer is its caller. */
};

/* Starts a symbolizer for all of this process's questions. It is no child of
 * the program's, which therefore gets no SIGCHLD for it and cannot reap it. */
void __hive_keep_symbolizer(void);

/* Asks about at most HIVE_MAX_FRAMES addresses of code. Any failure only leaves
 * the answers unknown. */
void __hive_run_symbolizer(const uintptr_t *addresses, unsigned count);

/* The answers, in order. An address has one, after any that are inlined. */
struct hive_source __hive_next_source(void);

#endif
