/* strstr and memmem: vectors find two bytes of the part, and a loop checks the
 * rest. If that wastes too much time, musl's two-way search takes over. */

/* Its time is linear on any input. */
void *__musl_memmem(const void *bytes, size_t size, const void *part,
                    size_t length);

HELPER bool is_wasteful(size_t wasted, size_t progress) {
  return UNLIKELY(wasted > progress + 512);
}

EXPORTED void *VERSION(memmem)(const void *bytes, size_t size,
                               const void *sought, size_t length) {
  const char *start = bytes, *part = sought;
  if (UNLIKELY(length <= 1))
    return length ? VERSION(memchr)(start, part[0], size) : (char *)start;
  if (size < length)
    return NULL;
  size_t places = size - length + 1, wasted = 0;
  const char *ends = start + length - 1;
  uint32_t valid = ALL_LANES;
  if (places < WIDTH) {
    if (UNLIKELY(!both_fit_page(start, ends, WIDTH)))
      return __musl_memmem(start, size, part, length);
    valid >>= WIDTH - places;
    places = WIDTH;
  }

  vector head = splat(part[0]), tail = splat(part[length - 1]);
  for (size_t at = 0; at < places; at += WIDTH) {
    if (UNLIKELY(at > places - WIDTH))
      at = places - WIDTH;
    uint32_t found = valid & lanes((vector)((load(start + at, 0) == head) &
                                            (load(ends + at, 0) == tail)));
    for (; UNLIKELY(found); found &= found - 1) {
      size_t offset = at + first(found), same = 1;
      while (same < length && part[same] == start[offset + same])
        same++;
      if (same == length)
        return (char *)start + offset;
      if (is_wasteful(wasted += same, offset))
        return __musl_memmem(start + offset, size - offset, part, length);
    }
  }
  return NULL;
}

/* Measuring all of a long string for an early match would make repeated
 * searches quadratic. */
OUTLINED char *search_linearly(const char *string, const char *part) {
  size_t length = VERSION(strlen)(part);
  for (size_t window = 2 * length + PAGE;; window *= 2) {
    size_t size = VERSION(strnlen)(string, window);
    char *match = __musl_memmem(string, size, part, length);
    if (match || size < window)
      return match;
    string += size - length;
  }
}

EXPORTED char *VERSION(strstr)(const char *string, const char *part) {
  if (UNLIKELY(!part[0]))
    return (char *)string;
  if (UNLIKELY(!part[1]))
    return VERSION(strchr)(string, part[0]);

  vector head = splat(part[0]), second = splat(part[1]);
  const char *at = round_down(string, WIDTH);
  uint64_t valid = UINT64_MAX << (string - at), carried = 0;
  for (size_t wasted = 0;; at += WIDTH, valid = UINT64_MAX) {
    vector bytes = load(at, 0);
    uint64_t ends = zeros(bytes) & valid, heads = matches(bytes, head) & valid;
    /* The second byte of each pair that lies before the terminator. */
    uint64_t pairs = (heads << 1 | carried) & matches(bytes, second);
    carried = heads >> (WIDTH - 1);
    if (LIKELY(!(pairs | ends)))
      continue;
    for (pairs &= ends ^ (ends - 1); pairs; pairs &= pairs - 1) {
      const char *candidate = at + first(pairs) - 1;
      size_t same = 2;
      while (part[same] && part[same] == candidate[same])
        same++;
      if (!part[same])
        return (char *)candidate;
      if (is_wasteful(wasted += same, candidate - string))
        return search_linearly(candidate, part);
    }
    if (ends)
      return NULL;
  }
}
