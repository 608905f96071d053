/* A library whose own calls are bound lazily, by a resolver that destroys the
 * registers with their arguments. */
#include <immintrin.h>

static double real_sum(__m256d a, __m256d b, double c, long d) {
  __m256d all = a + b;
  return all[0] + all[1] + all[2] + all[3] + c + (double)d;
}

static void *resolve_sum(void) {
  _mm256_zeroall();
  return real_sum;
}

double sum(__m256d a, __m256d b, double c, long d)
    __attribute__((ifunc("resolve_sum")));

/* Too large for the room that glibc keeps, so its first use allocates. */
_Thread_local char large[1 << 16] = {64};

/* Before 2.40, glibc's own code for that loses the vector registers. */
__attribute__((noinline)) static int read_large(void) { return large[0]; }

double compute(double one) {
  return sum((__m256d){one, 2, 3, 4}, (__m256d){5, 6, 7, 8}, 9, 10) +
         read_large();
}
