/* Searches for one byte. */

enum goal { TERMINATOR, BYTE, BYTE_OR_TERMINATOR };

/* Zero in the lanes where a search stops. */
HELPER vector stops(enum goal goal, vector bytes, vector wanted) {
  if (goal == TERMINATOR)
    return bytes;
  return goal == BYTE ? bytes ^ wanted : least(bytes, bytes ^ wanted);
}

/* The offset of the first stop. If the search is `bounded`, `size` must not be
 * 0, and any offset from `size` up means that there is none. The bytes after a
 * stop need not exist, whatever `size` says. */
HELPER size_t find(enum goal goal, const char *start, int byte, bool bounded,
                   size_t size) {
  vector wanted = splat(byte);
  const char *at = round_down(start, WIDTH);
  uint64_t found =
      LIKELY(fits_page(start, WIDTH))
          ? zeros(stops(goal, load(start, 0), wanted))
          : zeros(stops(goal, load(at, 0), wanted)) >> (start - at);
  if (LIKELY(found))
    return first(found);

#pragma unroll
  for (int i = 0; i < 4; i++) {
    at += WIDTH;
    if (bounded && (size_t)(at - start) >= size)
      return size;
    found = zeros(stops(goal, load(at, 0), wanted));
    if (found)
      return at - start + first(found);
  }

  for (at = round_down(at + WIDTH, BLOCK);
       !bounded || (size_t)(at - start) < size; at += BLOCK) {
    vector a = stops(goal, load(at, 0), wanted);
    vector b = stops(goal, load(at, 1), wanted);
    vector c = stops(goal, load(at, 2), wanted);
    vector d = stops(goal, load(at, 3), wanted);
    if (has_zero(a, b, c, d))
      return at - start + first_zero(a, b, c, d);
  }
  return size;
}

HELPER size_t length_of(const char *string) {
  return find(TERMINATOR, string, 0, false, 0);
}

HELPER size_t length_within(const char *string, size_t size) {
  if (UNLIKELY(!size))
    return 0;
  size_t length = find(TERMINATOR, string, 0, true, size);
  return length < size ? length : size;
}

EXPORTED size_t VERSION(strlen)(const char *string) {
  return length_of(string);
}

EXPORTED size_t VERSION(strnlen)(const char *string, size_t size) {
  return length_within(string, size);
}

EXPORTED void *VERSION(memchr)(const void *bytes, int byte, size_t size) {
  if (UNLIKELY(!size))
    return NULL;
  size_t offset = find(BYTE, bytes, byte, true, size);
  return offset < size ? (char *)bytes + offset : NULL;
}

EXPORTED char *VERSION(strchrnul)(const char *string, int byte) {
  return (char *)string + find(BYTE_OR_TERMINATOR, string, byte, false, 0);
}

EXPORTED char *VERSION(strchr)(const char *string, int byte) {
  string += find(BYTE_OR_TERMINATOR, string, byte, false, 0);
  return *string == (char)byte ? (char *)string : NULL;
}

EXPORTED void *VERSION(memrchr)(const void *bytes, int byte, size_t size) {
  const char *start = bytes;
  vector wanted = splat(byte);
  for (; UNLIKELY(size > BLOCK); size -= BLOCK) {
    const char *end = start + size;
    if (has_zero(load(end, -1) ^ wanted, load(end, -2) ^ wanted,
                 load(end, -3) ^ wanted, load(end, -4) ^ wanted))
      break;
  }
  for (; size >= WIDTH; size -= WIDTH) {
    uint64_t found = zeros(load(start + size, -1) ^ wanted);
    if (found)
      return (char *)start + size - WIDTH + last(found);
  }
  if (UNLIKELY(!size))
    return NULL;
  /* What is left is in the vector that starts with it, or the one that ends. */
  uint64_t found =
      LIKELY(fits_page(start, WIDTH))
          ? zeros(load(start, 0) ^ wanted) & (((uint64_t)1 << size) - 1)
          : zeros(load(start + size, -1) ^ wanted) >> (WIDTH - size);
  return found ? (char *)start + last(found) : NULL;
}

OUTLINED char *find_last(const char *string, int byte) {
  return VERSION(memrchr)(string, byte, length_of(string) + 1);
}

EXPORTED char *VERSION(strrchr)(const char *string, int byte) {
  if (UNLIKELY(!fits_page(string, WIDTH)))
    return find_last(string, byte);
  uint64_t ends = zeros(load(string, 0));
  if (UNLIKELY(!ends))
    return find_last(string, byte);
  uint64_t found = zeros(load(string, 0) ^ splat(byte)) & (ends ^ (ends - 1));
  return found ? (char *)string + last(found) : NULL;
}
