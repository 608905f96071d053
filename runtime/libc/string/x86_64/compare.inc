/* Comparisons. Like musl's, they return the difference of the first bytes that
 * differ, and know only the case of ASCII letters. */

HELPER uint64_t differences(const char *left, const char *right, size_t at) {
  return lanes((vector)(load(left + at, 0) != load(right + at, 0)));
}

HELPER int subtract(const char *left, const char *right, size_t at) {
  return (uint8_t)left[at] - (uint8_t)right[at];
}

HELPER bool both_fit_page(const char *left, const char *right) {
  return LIKELY(fits_page(left, WIDTH)) && LIKELY(fits_page(right, WIDTH));
}

HELPER bool blocks_differ(const char *left, const char *right) {
  vector bits =
      (load(left, 0) ^ load(right, 0)) | (load(left, 1) ^ load(right, 1)) |
      (load(left, 2) ^ load(right, 2)) | (load(left, 3) ^ load(right, 3));
  return lanes((vector)(bits != 0));
}

EXPORTED int VERSION(memcmp)(const void *a, const void *b, size_t size) {
  const char *left = a, *right = b;
  if (LIKELY(size <= WIDTH)) {
    if (LIKELY(size && both_fit_page(left, right))) {
      uint64_t found = differences(left, right, 0);
      size_t at = found ? first(found) : 64;
      return at < size ? subtract(left, right, at) : 0;
    }
#pragma nounroll
    for (size_t at = 0; at < size; at++)
      if (left[at] != right[at])
        return subtract(left, right, at);
    return 0;
  }

  uint64_t found = differences(left, right, 0);
  if (found)
    return subtract(left, right, first(found));
  size_t at = WIDTH;
  if (UNLIKELY(size > 2 * BLOCK))
    for (at -= (uintptr_t)left % WIDTH;
         at + BLOCK <= size && !blocks_differ(left + at, right + at);)
      at += BLOCK;
  for (; at < size - WIDTH; at += WIDTH)
    if ((found = differences(left, right, at)))
      return subtract(left, right, at + first(found));
  found = differences(left, right, size - WIDTH);
  return found ? subtract(left, right, size - WIDTH + first(found)) : 0;
}

HELPER int fold_byte(bool any_case, char byte) {
  return (uint8_t)byte | (any_case && (uint8_t)(byte - 'A') < 26 ? 0x20 : 0);
}

HELPER int order(bool any_case, const char *left, const char *right,
                 size_t at) {
  return fold_byte(any_case, left[at]) - fold_byte(any_case, right[at]);
}

/* Zero in the lanes where two strings differ or end. */
HELPER vector agreement(bool any_case, const char *left, const char *right,
                        size_t at) {
  vector a = load(left + at, 0), different = a ^ load(right + at, 0);
  if (any_case)
    different &= ~((vector)((a | 0x20) - 'a' < 26) & 0x20);
  return a & (vector)(different == 0);
}

/* Goes on from `at`, in stretches within which neither string leaves a page. */
HELPER int compare_rest(bool any_case, const char *left, const char *right,
                        size_t size, size_t at) {
  while (at < size) {
    size_t room = left_in_page(left + at), other = left_in_page(right + at);
    size_t end = at + (room < other ? room : other);
    if (UNLIKELY(end < WIDTH)) {
      int result = order(any_case, left, right, at);
      if (result || !left[at++])
        return result;
      continue;
    }

    for (; at + BLOCK <= end; at += BLOCK) {
      if (at >= size)
        return 0;
      vector a = agreement(any_case, left, right, at);
      vector b = agreement(any_case, left, right, at + WIDTH);
      vector c = agreement(any_case, left, right, at + 2 * (size_t)WIDTH);
      vector d = agreement(any_case, left, right, at + 3 * (size_t)WIDTH);
      if (has_zero(a, b, c, d)) {
        at += first_zero(a, b, c, d);
        return at >= size ? 0 : order(any_case, left, right, at);
      }
    }
    /* The last vector of a stretch goes back over bytes that agreed. */
    for (; at < end; at += WIDTH) {
      at = at < end - WIDTH ? at : end - WIDTH;
      uint64_t found = zeros(agreement(any_case, left, right, at));
      if (found) {
        at += first(found);
        return at >= size ? 0 : order(any_case, left, right, at);
      }
    }
  }
  return 0;
}

typedef int continuation(const char *, const char *, size_t size, size_t at);

/* Short strings get no further than this, which needs no frame. */
HELPER int compare(bool any_case, const char *left, const char *right,
                   bool bounded, size_t size, continuation *rest) {
#pragma unroll
  for (size_t at = 0; at < BLOCK; at += WIDTH) {
    if (UNLIKELY(bounded && at >= size))
      return 0;
    if (UNLIKELY(!both_fit_page(left + at, right + at)))
      return rest(left, right, size, at);
    uint64_t found = zeros(agreement(any_case, left, right, at));
    if (LIKELY(found)) {
      at += first(found);
      return bounded && at >= size ? 0 : order(any_case, left, right, at);
    }
  }
  return rest(left, right, size, BLOCK - (uintptr_t)left % WIDTH);
}

OUTLINED int rest_exact(const char *left, const char *right, size_t size,
                        size_t at) {
  return compare_rest(false, left, right, size, at);
}

OUTLINED int rest_any_case(const char *left, const char *right, size_t size,
                           size_t at) {
  return compare_rest(true, left, right, size, at);
}

EXPORTED int VERSION(strcmp)(const char *left, const char *right) {
  return compare(false, left, right, false, SIZE_MAX, rest_exact);
}

EXPORTED int VERSION(strncmp)(const char *left, const char *right,
                              size_t size) {
  return compare(false, left, right, true, size, rest_exact);
}

EXPORTED int VERSION(strcasecmp)(const char *left, const char *right) {
  return compare(true, left, right, false, SIZE_MAX, rest_any_case);
}

EXPORTED int VERSION(strncasecmp)(const char *left, const char *right,
                                  size_t size) {
  return compare(true, left, right, true, size, rest_any_case);
}
