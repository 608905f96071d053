/* The two parts of a report about a fault. Neither ends the process. */
#ifndef HIVE_REPORT_FAULT_H
#define HIVE_REPORT_FAULT_H

#include "../core/report.h"

/* As in the heading. */
const char *__hive_kind_name(int kind);

/* The heading, the stack and the object. */
void __hive_print_fault(const struct hive_fault *fault);

/* The last line. */
void __hive_print_summary(const struct hive_fault *fault);

#endif
