/* Read before each of musl's sources that is compiled against the program's own
 * headers. With glibc's, it supplies what those sources expect of musl's. */
#ifndef HIVE_MUSL_PORTABLE_H
#define HIVE_MUSL_PORTABLE_H

#define _GNU_SOURCE
#include <regex.h>

#define hidden

#ifdef __GLIBC__
#define REG_OK REG_NOERROR
#define reg_errcode_t musl_reg_errcode_t
/* The member of regex_t that points to the compiled expression. */
#define __opaque buffer
#else
#include <dirent.h>

/* scandir and nftw measure an entry and then copy it, so it has to keep still.
 */
struct dirent *hive_read_entry(DIR *directory, struct dirent *copy);
#define readdir(directory) hive_read_entry(directory, &(struct dirent){0})
#endif

#endif
