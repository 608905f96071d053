/* musl's ftw gives its callback to nftw, which calls it as another type. Read
 * before both, this makes a second nftw that calls it as what it is. */
#ifndef HIVE_MUSL_THREE_ARGUMENTS_H
#define HIVE_MUSL_THREE_ARGUMENTS_H

#define nftw __musl_ftw
#define fn(path, status, type, place)                                          \
  ((int (*)(const char *, const struct stat *, int))fn)(path, status, type)

#endif
