/* HIVE_OPTIONS. It changes how a violation is told, never whether it is. */
#ifndef HIVE_REPORT_OPTIONS_H
#define HIVE_REPORT_OPTIONS_H

#include <limits.h>
#include <stdbool.h>

/* What to do when a defence against system calls is missing. */
enum hive_gap { HIVE_GAP_AUTO, HIVE_GAP_WARN, HIVE_GAP_STOP, HIVE_GAP_IGNORE };

struct hive_options {
  int exitcode;
  enum hive_gap kernel_gap;
  bool abort_on_error, symbolize, help;
  /* Whether to look for llvm-symbolizer on PATH, since none was named. */
  bool find_symbolizer;
  char monitor[4]; /* The one without which the program must not start. */
  char log_path[PATH_MAX];
  char external_symbolizer_path[PATH_MAX];
};

extern struct hive_options __hive_options;

#endif
