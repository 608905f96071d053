/* Formatted output that takes no lock and no memory, for whoever holds the
 * right to report. The program may have been stopped anywhere in libc. */
#ifndef HIVE_REPORT_OUTPUT_H
#define HIVE_REPORT_OUTPUT_H

/* Writes to the log, which is stderr unless HIVE_OPTIONS names another. Each
 * line is one write, so other threads' output does not split it. */
__attribute__((format(printf, 1, 2))) void __hive_print(const char *format,
                                                        ...);

/* In the child of a fork, whose log has a name of its own. */
void __hive_reopen_log(void);

#endif
