/* strstr: vectors find the first two bytes, and a loop checks the rest. */

void *memmem(const void *bytes, size_t size, const void *part, size_t length);

/* memmem's time is linear on any input. It needs a size, and measuring all of a
 * long string for an early match would make repeated searches quadratic. */
OUTLINED char *search_linearly(const char *string, const char *part) {
  size_t length = VERSION(strlen)(part);
  for (size_t window = 2 * length + PAGE;; window *= 2) {
    size_t size = VERSION(strnlen)(string, window);
    char *match = memmem(string, size, part, length);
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
    uint64_t ends = zeros(bytes) & valid, heads = zeros(bytes ^ head) & valid;
    /* The second byte of each pair that lies before the terminator. */
    uint64_t pairs = (heads << 1 | carried) & zeros(bytes ^ second);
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
      wasted += same;
      if (UNLIKELY(wasted > (size_t)(candidate - string) + 512))
        return search_linearly(candidate, part);
    }
    if (ends)
      return NULL;
  }
}
