/* glibc's qsort is a merge sort, so programs come to rely on its being stable.
 * This one makes the same comparisons. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

extern __typeof__(qsort_r) __musl_qsort_r;

struct sort {
  size_t size;
  __compar_d_fn_t compare;
  void *context;
  char *spare; /* Room for the whole array. */
};

/* With a constant `size`, the copies are single moves. */
__attribute__((always_inline)) static inline void merge(const struct sort *sort,
                                                        char *left, char *right,
                                                        const char *end,
                                                        size_t size) {
  char *base = left, *out = sort->spare;
  const char *middle = right;
  for (; left < middle && right < end; out += size) {
    if (sort->compare(left, right, sort->context) <= 0) {
      __builtin_memcpy(out, left, size);
      left += size;
    } else {
      __builtin_memcpy(out, right, size);
      right += size;
    }
  }
  /* What remains of the right half is in place. */
  out = mempcpy(out, left, middle - left);
  memcpy(base, sort->spare, out - sort->spare);
}

static void merge_sort(const struct sort *sort, char *base, size_t count) {
  if (count < 2)
    return;
  size_t size = sort->size, half = count / 2;
  char *middle = base + half * size, *end = base + count * size;
  merge_sort(sort, base, half);
  merge_sort(sort, middle, count - half);
  if (size == sizeof(int))
    merge(sort, base, middle, end, sizeof(int));
  else if (size == sizeof(long))
    merge(sort, base, middle, end, sizeof(long));
  else
    merge(sort, base, middle, end, size);
}

void qsort_r(void *base, size_t count, size_t size, __compar_d_fn_t compare,
             void *context) {
  char small[1024];
  int before = errno;
  char *spare = count * size <= sizeof small ? small : malloc(count * size);
  errno = before;
  if (!spare) {
    __musl_qsort_r(base, count, size, compare, context);
    return;
  }
  merge_sort(&(struct sort){size, compare, context, spare}, base, count);
  if (spare != small)
    free(spare);
}

static int compare_plainly(const void *a, const void *b, void *compare) {
  return ((__compar_fn_t)compare)(a, b);
}

void qsort(void *base, size_t count, size_t size, __compar_fn_t compare) {
  qsort_r(base, count, size, compare_plainly, (void *)compare);
}
