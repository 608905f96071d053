/* Runs of spans: first fit from lists sorted by size, with coalescing. */
#include "runtime/domain/span.h"

#include "runtime/domain/lock.h"

#include <string.h>

/* Free spans stay mapped, for reuse, up to these counts. */
enum { MAX_KEPT = 256, MAX_KEPT_RUN = 32 };

size_t hive_span_count;

static int lock;
static struct span *free_runs[HIVE_HEAP_BITS - SPAN_BITS + 1];
static size_t table_size; /* How many of its bytes are mapped. */
static size_t kept;

static struct span **list_for(size_t length) {
  return &free_runs[63 - __builtin_clzl(length)];
}

static bool is_free(const struct span *span) {
  return span >= span_table() && span < span_table() + hive_span_count &&
         span->state == SPAN_FREE;
}

/* Lists spans that are marked free, joined to their free neighbours. */
static struct span *add_run(struct span *first, size_t length) {
  if (is_free(first + length)) {
    struct span *after = first + length;
    span_unlink(list_for(after->length), after);
    length += after->length;
  }
  if (is_free(first - 1)) {
    first -= first[-1].length;
    span_unlink(list_for(first->length), first);
    length += first->length;
  }
  first->length = first[length - 1].length = length;
  span_link(list_for(length), first);
  return first;
}

static bool request(long kind, void *start, size_t size) {
  return __hive_request(kind, (uintptr_t)start, size) >= 0;
}

/* Adds `length` free spans to the end of the heap. */
static struct span *grow(size_t length) {
  size_t count = hive_span_count;
  if (length > MAX_SPANS - count)
    return NULL;
  size_t needed =
      __builtin_align_up((count + length) * sizeof(struct span), SPAN_SIZE);
  if (needed > table_size) {
    if (!request(HIVE_REQUEST_MAP, (char *)span_table() + table_size,
                 needed - table_size))
      return NULL;
    table_size = needed;
  }
  __atomic_store_n(&hive_span_count, count + length, __ATOMIC_RELEASE);
  return add_run(span_table() + count, length);
}

static struct span *find_run(size_t length) {
  struct span **end = free_runs + sizeof free_runs / sizeof *free_runs;
  for (struct span **list = list_for(length); list < end; list++)
    for (struct span *run = *list; run; run = run->next)
      if (run->length >= length)
        return run;
  return grow(length);
}

static bool map(struct span *first, size_t length) {
  for (struct span *end = first + length; first < end; first++) {
    size_t gap = 0;
    while (first + gap < end && !first[gap].mapped)
      gap++;
    if (gap && !request(HIVE_REQUEST_MAP, span_memory(first), gap * SPAN_SIZE))
      return false;
    kept += gap;
    while (gap)
      first[--gap].mapped = true;
  }
  return true;
}

/* Takes `length` spans, from `first` on, out of the free `run`. */
static bool claim(struct span *run, struct span *first, size_t length) {
  if (!map(first, length))
    return false;
  kept -= length;
  for (size_t i = 0; i < length; i++)
    first[i].state = SPAN_INNER;

  size_t before = first - run, after = run->length - before - length;
  span_unlink(list_for(run->length), run);
  if (before)
    add_run(run, before);
  if (after)
    add_run(first + length, after);
  return true;
}

static void release(struct span *first, size_t length, bool is_zero) {
  char *memory = span_memory(first);
  bool keep = length <= MAX_KEPT_RUN && kept + length <= MAX_KEPT;
  bool mapped =
      keep || !request(HIVE_REQUEST_UNMAP, memory, length * SPAN_SIZE);
  if (mapped) {
    if (!is_zero)
      memset(memory, 0, length * SPAN_SIZE);
    kept += length;
  }
  for (size_t i = 0; i < length; i++) {
    first[i].state = SPAN_FREE;
    first[i].mapped = mapped;
  }
  add_run(first, length);
}

struct span *hive_span_take(size_t length, size_t alignment) {
  if (length > MAX_SPANS || alignment > MAX_SPANS - length)
    return NULL;
  hive_lock(&lock);
  struct span *run = find_run(length + alignment - 1), *first = NULL;
  if (run) {
    first = run + -((uintptr_t)span_memory(run) / SPAN_SIZE) % alignment;
    if (claim(run, first, length)) {
      first->state = SPAN_LARGE;
      first->length = length;
    } else {
      first = NULL;
    }
  }
  hive_unlock(&lock);
  return first;
}

void hive_span_release(struct span *first, bool is_zero) {
  hive_lock(&lock);
  /* Two threads that free one block both get past their first check. */
  if (first->state == SPAN_FREE)
    hive_trap(HIVE_TRAP_DOUBLE_FREE, span_memory(first));
  release(first, first->length, is_zero);
  hive_unlock(&lock);
}

static bool extend(struct span *end, size_t extra) {
  size_t room = is_free(end) ? end->length : 0;
  bool is_last = end + room == span_table() + hive_span_count;
  if (room < extra && !(is_last && grow(extra - room)))
    return false;
  return claim(end, end, extra);
}

bool hive_span_resize(struct span *first, size_t length) {
  hive_lock(&lock);
  size_t old = first->length;
  bool fits = length <= old || extend(first + old, length - old);
  if (length < old)
    release(first + length, old - length, false);
  if (fits)
    first->length = length;
  hive_unlock(&lock);
  return fits;
}
