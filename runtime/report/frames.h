/* Adds the host's own frames to those that the trusted half collected. */
#ifndef HIVE_REPORT_FRAMES_H
#define HIVE_REPORT_FRAMES_H

#include "../core/report.h"

/* Lists the faulting instruction and then each call, and returns how many. */
unsigned __hive_list_frames(const struct hive_fault *fault,
                            uintptr_t sites[HIVE_MAX_FRAMES]);

#endif
