/* memmove and memset. */

/* `rep` takes over where operands outgrow the first-level cache, or earlier if
 * vectors are narrow. */
#define REP_THRESHOLD ((size_t)WIDTH * WIDTH * 8)

/* Copies between one and two of `type`, as two pieces that may overlap. */
#define COPY_ENDS(type, to, from, size)                                        \
  do {                                                                         \
    type head = AT(type, from),                                                \
         tail = AT(type, (from) + (size) - sizeof(type));                      \
    AT(type, to) = head;                                                       \
    AT(type, (to) + (size) - sizeof(type)) = tail;                             \
  } while (0)

HELPER bool prefers_rep(size_t size) {
  return size >= REP_THRESHOLD &&
         __atomic_load_n(&hive_cpu.fast_rep, __ATOMIC_RELAXED);
}

/* At most one vector. */
HELPER void copy_short(char *to, const char *from, size_t size) {
  if (WIDTH > 16 && size >= 16) {
    COPY_ENDS(bytes16, to, from, size);
  } else if (size >= 8) {
    COPY_ENDS(bytes8, to, from, size);
  } else if (size >= 4) {
    COPY_ENDS(bytes4, to, from, size);
  } else if (size) {
    char head = from[0], middle = from[size / 2], tail = from[size - 1];
    to[0] = head;
    to[size / 2] = middle;
    to[size - 1] = tail;
  }
}

/* In both directions the ends are read first and written last. That leaves the
 * loop whole aligned blocks, and is right when the buffers overlap. */
HELPER void copy_upwards(char *to, const char *from, size_t size) {
  vector head = load(from, 0);
  struct block tail = load_block(from + size - BLOCK);
  size_t done = WIDTH - (uintptr_t)to % WIDTH;
  do
    store_block(to + done, load_block(from + done));
  while ((done += BLOCK) < size - BLOCK);
  store_block(to + size - BLOCK, tail);
  store(to, 0, head);
}

HELPER void copy_downwards(char *to, const char *from, size_t size) {
  struct block head = load_block(from);
  vector tail = load(from + size, -1);
  size_t left = size - 1 - (uintptr_t)(to + size - 1) % WIDTH;
  do
    store_block(to + left - BLOCK, load_block(from + left - BLOCK));
  while ((left -= BLOCK) > BLOCK);
  store_block(to, head);
  store(to + size, -1, tail);
}

HELPER void copy_long(char *to, const char *from, size_t size) {
  size_t ahead = (uintptr_t)to - (uintptr_t)from;
  bool apart = ahead >= size && -ahead >= size;
  if (UNLIKELY(apart && prefers_rep(size))) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size)::"memory");
    return;
  }
  /* A load waits for a recent store to the same offset in any page, so the
   * direction matters even if the buffers are apart. */
  if (apart ? ahead % PAGE < BLOCK : ahead < size)
    copy_downwards(to, from, size);
  else
    copy_upwards(to, from, size);
}

/* From one vector to two blocks. */
HELPER void copy_medium(char *to, const char *from, size_t size) {
  if (size <= BLOCK) {
    size_t inner = size > PAIR ? WIDTH : 0;
    vector a = load(from, 0), b = load(from + inner, 0);
    vector c = load(from + size - inner, -1), d = load(from + size, -1);
    store(to, 0, a);
    store(to + inner, 0, b);
    store(to + size - inner, -1, c);
    store(to + size, -1, d);
  } else {
    struct block head = load_block(from);
    struct block tail = load_block(from + size - BLOCK);
    store_block(to, head);
    store_block(to + size - BLOCK, tail);
  }
}

EXPORTED void *VERSION(memmove)(void *destination, const void *source,
                                size_t size) {
  char *to = destination;
  const char *from = source;
  if (LIKELY(size <= WIDTH)) {
    copy_short(to, from, size);
  } else if (LIKELY(size <= 2 * BLOCK)) {
    copy_medium(to, from, size);
  } else {
    copy_long(to, from, size);
  }
  return destination;
}

/* At most one vector. */
HELPER void fill_short(char *to, int value, size_t size) {
  char *end = to + size;
  uint64_t word = (uint8_t)value * (UINT64_MAX / UINT8_MAX);
  if (WIDTH > 16 && size >= 16)
    AT(bytes16, to) = AT(bytes16, end - 16) = (bytes16){0} + (uint8_t)value;
  else if (size >= 8)
    AT(bytes8, to) = AT(bytes8, end - 8) = word;
  else if (size >= 4)
    AT(bytes4, to) = AT(bytes4, end - 4) = (uint32_t)word;
  else if (size)
    to[0] = to[size / 2] = end[-1] = (char)value;
}

EXPORTED void *VERSION(memset)(void *destination, int value, size_t size) {
  char *to = destination, *end = to + size;
  if (LIKELY(size <= WIDTH)) {
    fill_short(to, value, size);
    return destination;
  }
  vector wide = splat(value);
  struct block block = {wide, wide, wide, wide};
  if (size <= BLOCK) {
    size_t inner = size > PAIR ? WIDTH : 0;
    store(to, 0, wide);
    store(to + inner, 0, wide);
    store(end - inner, -1, wide);
    store(end, -1, wide);
  } else if (size <= 2 * BLOCK) {
    store_block(to, block);
    store_block(end - BLOCK, block);
  } else if (UNLIKELY(prefers_rep(size))) {
    __asm__ volatile("rep stosb"
                     : "+D"(to), "+c"(size)
                     : "a"(value)
                     : "memory");
  } else {
    store(to, 0, wide);
    to += WIDTH - (uintptr_t)to % WIDTH;
#pragma nounroll
    do
      store_block(to, block);
    while ((to += BLOCK) < end - BLOCK);
    store_block(end - BLOCK, block);
  }
  return destination;
}
