/* The routines for processors with AVX2. */
#define WIDTH 32
#define VERSION(name) hive_##name##_avx2
#define FEATURES "avx2,bmi,bmi2,lzcnt"

#include "runtime/libc/string/x86_64/all.inc"
