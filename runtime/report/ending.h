/* Makes sure that there is one report, and that the process ends after it. */
#ifndef HIVE_REPORT_ENDING_H
#define HIVE_REPORT_ENDING_H

/* Returns in one thread only, with signals and cancellation held off. */
void __hive_begin_report(void);

/* Runs none of the program's code: no handler, no atexit, no flush. */
_Noreturn void __hive_end_report(void);

#endif
