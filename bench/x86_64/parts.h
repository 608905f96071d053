/* What the timer can time. */
#ifndef BENCH_PARTS_H
#define BENCH_PARTS_H

void time_gates(void);
void time_heap(void);
void time_threads(void);
void time_strings(void);

#endif
