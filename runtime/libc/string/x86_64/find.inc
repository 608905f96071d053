/* Searches for one byte. */

enum goal { TERMINATOR, BYTE, BYTE_OR_TERMINATOR };

/* Zero in the lanes that hold the byte or the terminator. */
HELPER vector either(vector bytes, vector wanted) {
  return opaque(least(bytes, bytes ^ wanted));
}

/* The lanes where a search stops. */
HELPER uint32_t stops(enum goal goal, const char *at, vector wanted) {
  vector bytes = load(at, 0);
  if (goal == BYTE_OR_TERMINATOR)
    return zeros(either(bytes, wanted));
  return goal == BYTE ? matches(bytes, wanted) : zeros(bytes);
}

HELPER uint64_t pair_stops(enum goal goal, const char *at, vector wanted) {
  return join(stops(goal, at, wanted), stops(goal, at + WIDTH, wanted));
}

HELPER bool block_stops(enum goal goal, const char *at, vector wanted) {
  struct block block = load_block(at);
  if (goal == BYTE_OR_TERMINATOR)
    block = (struct block){either(block.a, wanted), either(block.b, wanted),
                           either(block.c, wanted), either(block.d, wanted)};
  return goal == BYTE ? has_byte(block, wanted) : has_zero(block);
}

/* In these searches the bytes after a stop need not exist. If one is `bounded`,
 * `size` must not be 0, and any offset from `size` up means that there is no
 * stop. */

/* Looks at NEAR bytes or more. Returns whether that settled the offset. */
HELPER bool find_near(enum goal goal, const char *start, vector wanted,
                      bool bounded, size_t size, size_t *offset) {
  uint64_t found;
  if (LIKELY(fits_page(start, WIDTH))) {
    found = stops(goal, start, wanted);
    if (LIKELY(bounded ? (found | (size <= WIDTH)) : found))
      return *offset = first(bounded ? found | 1UL << WIDTH : found), true;
    if (LIKELY(fits_page(start, NEAR))) {
      if ((found = pair_stops(goal, start + WIDTH, wanted)))
        return *offset = WIDTH + first(found), true;
      if ((found = pair_stops(goal, start + WIDTH + PAIR, wanted)))
        return *offset = WIDTH + PAIR + first(found), true;
      *offset = size;
      return bounded && size <= NEAR;
    }
  }

  const char *at = round_down(start, WIDTH);
  if ((found = stops(goal, at, wanted) >> (start - at)))
    return *offset = first(found), true;
#pragma nounroll
  for (;;) {
    at += WIDTH;
    *offset = at - start;
    if (bounded && *offset >= size)
      return true;
    if (*offset >= NEAR)
      return false;
    if ((found = stops(goal, at, wanted)))
      return *offset += first(found), true;
  }
}

/* The offset of the first stop. */
HELPER size_t find(enum goal goal, const char *start, int byte, bool bounded,
                   size_t size) {
  vector wanted = splat(byte);
  size_t offset;
  if (LIKELY(find_near(goal, start, wanted, bounded, size, &offset)))
    return offset;
  const char *at = round_down(start + NEAR, BLOCK);
  size_t left = size - (at - start);
  HOT_LOOP
  for (; !block_stops(goal, at, wanted); at += BLOCK, left -= BLOCK) {
    if (bounded && left <= BLOCK)
      return size;
    if (bounded)
      FORGET(left);
  }
  FORGET(at); /* The loop is shorter if it need not keep its vectors. */
  uint64_t found = pair_stops(goal, at, wanted);
  if (found)
    return at - start + first(found);
  return at - start + PAIR + first(pair_stops(goal, at + PAIR, wanted));
}

EXPORTED size_t VERSION(strlen)(const char *string) {
  return find(TERMINATOR, string, 0, false, 0);
}

EXPORTED size_t VERSION(strnlen)(const char *string, size_t size) {
  if (UNLIKELY(!size))
    return 0;
  size_t length = find(TERMINATOR, string, 0, true, size);
  return length < size ? length : size;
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

HELPER char *last_in(const char *at, uint64_t found) {
  return found ? (char *)at + last(found) : NULL;
}

HELPER char *find_last(const char *start, vector wanted, size_t size) {
  if (LIKELY(size <= WIDTH)) {
    if (UNLIKELY(!size))
      return NULL;
    /* They are in the vector that starts with them, or the one that ends. */
    if (LIKELY(fits_page(start, WIDTH)))
      return last_in(start, stops(BYTE, start, wanted) & ((1UL << size) - 1));
    return last_in(start,
                   stops(BYTE, start + size - WIDTH, wanted) >> (WIDTH - size));
  }

  const char *end = start + size;
  uint64_t found = stops(BYTE, end - WIDTH, wanted);
  if (found)
    return last_in(end - WIDTH, found);
  if (size <= WIDTH + PAIR) {
    size_t next = size > PAIR ? WIDTH : 0;
    found = stops(BYTE, start, wanted) |
            (uint64_t)stops(BYTE, start + next, wanted) << next;
    return last_in(start, found);
  }
  end = round_down(end - 1, WIDTH);
  for (const char *floor = start + BLOCK;
       end >= floor && !block_stops(BYTE, end - BLOCK, wanted);)
    end -= BLOCK;
  const char *at = end > start + PAIR ? end - PAIR : start;
  if ((found = pair_stops(BYTE, at, wanted)))
    return last_in(at, found);
  at = at > start + PAIR ? at - PAIR : start;
  return last_in(at, pair_stops(BYTE, at, wanted));
}

EXPORTED void *VERSION(memrchr)(const void *bytes, int byte, size_t size) {
  return find_last(bytes, splat(byte), size);
}

EXPORTED char *VERSION(strrchr)(const char *string, int byte) {
  vector wanted = splat(byte);
  if (LIKELY(fits_page(string, WIDTH))) {
    uint32_t ends = stops(TERMINATOR, string, wanted);
    if (LIKELY(ends))
      return last_in(string, stops(BYTE, string, wanted) & (ends ^ (ends - 1)));
  }
  size_t length;
  if (LIKELY(find_near(TERMINATOR, string, wanted, false, 0, &length)))
    return find_last(string, wanted, length + 1);

  /* No match lies between `limit` and `at`. */
  const char *at = round_down(string + NEAR, BLOCK), *limit = at;
  for (struct block block; !has_zero(block = load_block(at));) {
    at += BLOCK;
    limit = has_byte(block, wanted) ? at : limit;
  }
  /* The block that ends with the terminator. */
  at += first_zero(load_block(at)) + 1 - BLOCK;
  uint64_t found = pair_stops(BYTE, at + PAIR, wanted);
  if (found)
    return last_in(at + PAIR, found);
  if ((found = pair_stops(BYTE, at, wanted)))
    return last_in(at, found);
  return find_last(string, wanted, limit - string);
}
