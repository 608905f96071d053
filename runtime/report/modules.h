/* Which of the program's files an address is in. */
#ifndef HIVE_REPORT_MODULES_H
#define HIVE_REPORT_MODULES_H

#include "../core/abi.h"

struct hive_module {
  const char *path; /* "" for the program itself, and NULL for no file. */
  uintptr_t bias;
  struct hive_range unwind; /* .eh_frame_hdr */
};

struct hive_module __hive_find_module(uintptr_t address);

#endif
