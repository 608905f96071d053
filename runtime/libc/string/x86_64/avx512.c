/* The routines for processors with AVX-512. */
#define WIDTH 64
#define VERSION(name) hive_##name##_avx512
#define FEATURES "avx512bw,avx512vl,bmi,bmi2"

#include "runtime/libc/string/x86_64/all.inc"
