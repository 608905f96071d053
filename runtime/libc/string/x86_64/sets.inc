/* strspn and strcspn: how many bytes a string starts with that are `inside` a
 * set, or outside it. */

OUTLINED size_t span_by_table(const char *string, const char *set,
                              bool inside) {
  uint8_t member[256] = {!inside};
  for (; *set; set++)
    member[(uint8_t)*set] = 1;
  size_t length = 0;
#pragma unroll 4
  while (member[(uint8_t)string[length]] == inside)
    length++;
  return length;
}

#if WIDTH > 16
typedef char text16 __attribute__((vector_size(16))) LOOSE;

/* Where the span ends in `bytes`, or 16. */
HELPER unsigned span_end(text16 set, text16 bytes, bool inside) {
  enum { EQUAL_ANY = 0, NEGATED = 0x10 };
  if (inside)
    return __builtin_ia32_pcmpistri128(set, bytes, EQUAL_ANY | NEGATED);
  unsigned member = __builtin_ia32_pcmpistri128(set, bytes, EQUAL_ANY);
  unsigned end = first(__builtin_ia32_pmovmskb128(bytes == 0) | 1 << 16);
  return member < end ? member : end;
}

/* SSE4.2 compares 16 bytes with a set of up to 16. */
HELPER size_t span(const char *string, const char *set, bool inside) {
  if (UNLIKELY(!fits_page(set, 17) || !fits_page(string, 16)))
    return span_by_table(string, set, inside);
  text16 members = AT(const text16, set);
  if (UNLIKELY(!__builtin_ia32_pmovmskb128(members == 0) && set[16]))
    return span_by_table(string, set, inside);

  size_t length = span_end(members, AT(const text16, string), inside);
  if (LIKELY(length < 16))
    return length;
  for (const char *at = round_down(string, 16) + 16;; at += 16)
    if ((length = span_end(members, AT(const text16, at), inside)) < 16)
      return at - string + length;
}
#else
HELPER size_t span(const char *string, const char *set, bool inside) {
  return span_by_table(string, set, inside);
}
#endif

EXPORTED size_t VERSION(strspn)(const char *string, const char *set) {
  return span(string, set, true);
}

EXPORTED size_t VERSION(strcspn)(const char *string, const char *set) {
  return span(string, set, false);
}
