/* The routines for any x86-64 processor. */
#define WIDTH 16
#define VERSION(name) hive_##name##_sse2
#define FEATURES "sse2"

#include "runtime/libc/string/x86_64/all.inc"
