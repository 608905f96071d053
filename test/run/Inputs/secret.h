/* A secret that is made at run time, so that it is nowhere in the file. */
#ifndef SECRET_H
#define SECRET_H

#include <stdio.h>

#define SECRET_SIZE 16

static inline void write_secret(volatile char *to) {
  for (int i = 0; i < SECRET_SIZE - 1; i++)
    to[i] = (char)('A' + i);
  to[SECRET_SIZE - 1] = 0;
}

/* Reads as whichever party calls it. */
static inline void steal(const volatile char *from) {
  char copy[SECRET_SIZE];
  for (int i = 0; i < SECRET_SIZE; i++)
    copy[i] = from[i];
  printf("stole %.15s\n", copy);
}

#endif
