/* Calls an empty entry as many times as the argument says. */
#include <hive.h>
#include <stdlib.h>

/* The asm statement keeps the optimiser from dropping the call. */
PRI_ENTRY(empty) __attribute__((noinline)) void nothing(void) {
  __asm__ volatile("");
}

int main(int argc, char **argv) {
  if (argc != 2)
    return EXIT_FAILURE;
  for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
    nothing();
  return EXIT_SUCCESS;
}
