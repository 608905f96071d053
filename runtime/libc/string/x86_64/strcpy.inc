/* Copies of strings. */

/* These copy `from` with its terminator, but at most `size` bytes if `bounded`,
 * and return how many came before the terminator. */

/* The string is longer than NEAR, and is read only once. */
HELPER size_t copy_far(char *to, const char *from, bool bounded, size_t size) {
  store(to, 0, load(from, 0));
  store_block(to + WIDTH, load_block(from + WIDTH));
  size_t at = round_down(from + NEAR, BLOCK) - from;
  struct block block;
  for (; !has_zero(block = load_block(from + at)); at += BLOCK) {
    if (bounded && at + BLOCK >= size)
      break;
    store_block(to + at, block);
  }
  size_t length = !bounded || has_zero(block) ? at + first_zero(block) : size;
  size_t count = bounded &&length >= size ? length = size : length + 1;
  store_block(to + count - BLOCK, load_block(from + count - BLOCK));
  return length;
}

HELPER size_t copy_string(char *to, const char *from, bool bounded,
                          size_t size) {
  size_t length;
  if (UNLIKELY(bounded && !size))
    return 0;
  if (UNLIKELY(!find_near(TERMINATOR, from, splat(0), bounded, size, &length)))
    return copy_far(to, from, bounded, size);
  size_t count = bounded &&length >= size ? length = size : length + 1;
  if (LIKELY(count <= WIDTH))
    copy_short(to, from, count);
  else
    copy_medium(to, from, count);
  return length;
}

HELPER size_t copy_padded(char *to, const char *from, size_t size) {
  size_t length = copy_string(to, from, true, size);
  if (length + 1 < size)
    VERSION(memset)(to + length, 0, size - length);
  return length;
}

EXPORTED char *VERSION(strcpy)(char *to, const char *from) {
  copy_string(to, from, false, 0);
  return to;
}

EXPORTED char *VERSION(stpcpy)(char *to, const char *from) {
  return to + copy_string(to, from, false, 0);
}

EXPORTED char *VERSION(strncpy)(char *to, const char *from, size_t size) {
  copy_padded(to, from, size);
  return to;
}

EXPORTED char *VERSION(stpncpy)(char *to, const char *from, size_t size) {
  return to + copy_padded(to, from, size);
}

EXPORTED char *VERSION(strcat)(char *to, const char *from) {
  copy_string(to + find(TERMINATOR, to, 0, false, 0), from, false, 0);
  return to;
}

EXPORTED char *VERSION(strncat)(char *to, const char *from, size_t size) {
  char *end = to + find(TERMINATOR, to, 0, false, 0);
  end[copy_string(end, from, true, size)] = '\0';
  return to;
}
