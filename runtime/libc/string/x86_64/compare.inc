/* Comparisons. Like musl's, they return the difference of the first bytes that
 * differ, and know only the case of ASCII letters. */

HELPER uint32_t differences(const char *left, const char *right, size_t at) {
  return matches(load(left + at, 0), load(right + at, 0)) ^ ALL_LANES;
}

HELPER int subtract(const char *left, const char *right, size_t at) {
  return (uint8_t)left[at] - (uint8_t)right[at];
}

/* One branch serves both. A range that ends with its page counts as leaving. */
HELPER bool both_fit_page(const char *left, const char *right, size_t size) {
  uintptr_t a = (uintptr_t)left, b = (uintptr_t)right;
  return !((((a + size) ^ a) | ((b + size) ^ b)) & PAGE);
}

/* Whether the vectors at four offsets are equal. */
HELPER bool all_equal(const char *left, const char *right, size_t a, size_t b,
                      size_t c, size_t d) {
#define EQUAL(at) (load(left + (at), 0) == load(right + (at), 0))
  return lanes((vector)(EQUAL(a) & EQUAL(b) & EQUAL(c) & EQUAL(d))) ==
         ALL_LANES;
#undef EQUAL
}

HELPER bool blocks_equal(const char *left, const char *right) {
  return all_equal(left, right, 0, WIDTH, PAIR, PAIR + WIDTH);
}

/* The operands differ, at `at` or later, and have a vector that ends at `size`.
 */
HELPER int first_difference(const char *left, const char *right, size_t size,
                            size_t at) {
  uint32_t found;
  for (; at < size - WIDTH; at += WIDTH)
    if ((found = differences(left, right, at)))
      return subtract(left, right, at + first(found));
  /* Another thread may have changed them since. */
  found = differences(left, right, size - WIDTH);
  return found ? subtract(left, right, size - WIDTH + first(found)) : 0;
}

EXPORTED int VERSION(memcmp)(const void *a, const void *b, size_t size) {
  const char *left = a, *right = b;
  if (LIKELY(size - 1 < WIDTH && both_fit_page(left, right, WIDTH))) {
    size_t at = first(differences(left, right, 0) | 1UL << (size - 1));
    return subtract(left, right, at);
  }
  if (UNLIKELY(size <= WIDTH)) {
#pragma nounroll
    for (size_t at = 0; at < size; at++)
      if (left[at] != right[at])
        return subtract(left, right, at);
    return 0;
  }

  uint32_t found = differences(left, right, 0);
  if (found)
    return subtract(left, right, first(found));
  size_t at = WIDTH, final = size - WIDTH;
  if (LIKELY(size <= NEAR)) {
    size_t inner = size > WIDTH + PAIR ? WIDTH : 0;
    size_t second = final < WIDTH ? final : WIDTH;
    if (all_equal(left, right, second, second + inner, final - inner, final))
      return 0;
  } else {
    for (at -= (uintptr_t)left % WIDTH; at < size - BLOCK; at += BLOCK)
      if (!blocks_equal(left + at, right + at))
        return first_difference(left, right, size, at);
    if (blocks_equal(left + size - BLOCK, right + size - BLOCK))
      return 0;
  }
  return first_difference(left, right, size, at);
}

HELPER int fold_byte(bool any_case, char byte) {
  return (uint8_t)byte | (any_case && (uint8_t)(byte - 'A') < 26 ? 0x20 : 0);
}

/* Two strings. Only `size` bytes count if `bounded`. */
struct strings {
  const char *left, *right;
  bool any_case, bounded;
  size_t size;
};

HELPER bool is_past(struct strings s, size_t at) {
  return s.bounded && at >= s.size;
}

HELPER int order(struct strings s, size_t at) {
  return is_past(s, at) ? 0
                        : fold_byte(s.any_case, s.left[at]) -
                              fold_byte(s.any_case, s.right[at]);
}

/* Zero in the lanes where the strings differ or end. */
HELPER vector agreement(struct strings s, size_t at) {
  vector a = load(s.left + at, 0), different = a ^ load(s.right + at, 0);
  if (s.any_case)
    different &= ~((vector)((a | 0x20) - 'a' < 26) & 0x20);
  return opaque(a & (vector)(different == 0));
}

HELPER uint64_t pair_disagrees(struct strings s, size_t at) {
  return join(zeros(agreement(s, at)), zeros(agreement(s, at + WIDTH)));
}

HELPER struct block block_agreement(struct strings s, size_t at) {
  return (struct block){agreement(s, at), agreement(s, at + WIDTH),
                        agreement(s, at + PAIR),
                        agreement(s, at + PAIR + WIDTH)};
}

/* NEAR bytes agree. The left string's blocks are aligned, so only the right's
 * can leave a page. The block that ends with that page then comes first. */
HELPER int compare_far(struct strings s) {
  struct block block;
  size_t at = NEAR - (uintptr_t)(s.left + NEAR) % BLOCK;
  for (size_t end = NEAR + left_in_page(s.right + NEAR);; end += PAGE) {
    size_t stop = end - BLOCK;
    if (s.bounded && s.size <= stop)
      stop = s.size - 1;
    HOT_LOOP
    for (; at <= stop; at += BLOCK) {
      if (has_zero(block = block_agreement(s, at)))
        return order(s, at + first_zero(block));
      FORGET(at); /* One counter is enough. */
    }
    if (is_past(s, at))
      return 0;
    if (has_zero(block = block_agreement(s, end - BLOCK)))
      return order(s, end - BLOCK + first_zero(block));
    if (is_past(s, end))
      return 0;
  }
}

/* These are out of line, so that a short comparison saves no registers. */
typedef int continuation(const char *, const char *, size_t size, size_t at);

/* Near the end of a page, a vector goes back over bytes that agreed. */
HELPER int compare_carefully(struct strings s, size_t at, continuation *far) {
  while (at < NEAR) {
    size_t room = left_in_page(s.left + at), other = left_in_page(s.right + at);
    size_t end = at + (room < other ? room : other);
    end = end < NEAR ? end : NEAR;
    for (; end < WIDTH && at < end; at++) {
      int result = order(s, at);
      if (result || is_past(s, at) || !s.left[at])
        return result;
    }
    for (; at < end; at += WIDTH) {
      at = at < end - WIDTH ? at : end - WIDTH;
      uint32_t found = zeros(agreement(s, at));
      if (found)
        return order(s, at + first(found));
    }
    if (is_past(s, at))
      return 0;
  }
  return far(s.left, s.right, s.size, at);
}

HELPER int compare(struct strings s, continuation *careful, continuation *far) {
  uint64_t found;
  if (UNLIKELY(is_past(s, 0)))
    return 0;
  if (UNLIKELY(!both_fit_page(s.left, s.right, WIDTH)))
    return careful(s.left, s.right, s.size, 0);
  if (LIKELY(found = zeros(agreement(s, 0))))
    return order(s, first(found));
  if (is_past(s, WIDTH))
    return 0;
  if (UNLIKELY(!both_fit_page(s.left, s.right, NEAR)))
    return careful(s.left, s.right, s.size, WIDTH);
  if ((found = pair_disagrees(s, WIDTH)))
    return order(s, WIDTH + first(found));
  if ((found = pair_disagrees(s, WIDTH + PAIR)))
    return order(s, WIDTH + PAIR + first(found));
  return is_past(s, NEAR) ? 0 : far(s.left, s.right, s.size, NEAR);
}

#define COMPARISON(name, any_case, bounded)                                    \
  OUTLINED int name##_far(const char *a, const char *b, size_t n, size_t at) { \
    return compare_far((struct strings){a, b, any_case, bounded, n});          \
  }                                                                            \
  OUTLINED int name##_careful(const char *a, const char *b, size_t n,          \
                              size_t at) {                                     \
    return compare_carefully((struct strings){a, b, any_case, bounded, n}, at, \
                             name##_far);                                      \
  }                                                                            \
  HELPER int name(const char *a, const char *b, size_t n) {                    \
    return compare((struct strings){a, b, any_case, bounded, n},               \
                   name##_careful, name##_far);                                \
  }

COMPARISON(exact, false, false)
COMPARISON(exact_within, false, true)
COMPARISON(folded, true, false)
COMPARISON(folded_within, true, true)

EXPORTED int VERSION(strcmp)(const char *left, const char *right) {
  return exact(left, right, 0);
}

EXPORTED int VERSION(strncmp)(const char *left, const char *right,
                              size_t size) {
  return exact_within(left, right, size);
}

EXPORTED int VERSION(strcasecmp)(const char *left, const char *right) {
  return folded(left, right, 0);
}

EXPORTED int VERSION(strncasecmp)(const char *left, const char *right,
                                  size_t size) {
  return folded_within(left, right, size);
}
