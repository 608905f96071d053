/* Each part is called with rising numbers of instances, and keeps those that it
 * has made. `column` is that number as text. */
#ifndef BENCH_INSTANCES_PARTS_H
#define BENCH_INSTANCES_PARTS_H

#include <stddef.h>

typedef void part(const char *column, size_t instances);

part measure_calls, measure_memory, check_system_calls;
part measure_list, measure_tree, measure_table;

#endif
