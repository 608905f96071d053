/* Copies of strings. */

/* Copies `from` with its terminator, but at most `size` bytes if `bounded`.
 * Returns how many came before the terminator. */
HELPER size_t copy_string(char *to, const char *from, bool bounded,
                          size_t size) {
  size_t length = bounded ? length_within(from, size) : length_of(from);
  size_t count = length + (!bounded || length < size);
  if (LIKELY(count <= WIDTH))
    copy_short(to, from, count);
  else
    VERSION(memmove)(to, from, count);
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
