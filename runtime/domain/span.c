/* Runs of spans: first fit from lists sorted by size, with coalescing. */
#include "runtime/domain/span.h"

#include "runtime/domain/lock.h"

#include <string.h>

/* Free spans stay mapped, for reuse, up to these counts. */
enum { MAX_KEPT = 256, MAX_KEPT_RUN = 32 };

struct hive_heap hive_heap;

static struct span *free_runs[HIVE_HEAP_BITS - SPAN_BITS + 1];
static size_t table_size, marks_size; /* How many bytes are mapped. */
static size_t kept;

static struct span **list_for(size_t length) {
  return &free_runs[63 - __builtin_clzl(length)];
}

static bool is_free(const struct span *span) {
  return span >= span_table() && span < span_table() + hive_heap.span_count &&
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

bool hive_heap_map_part(size_t offset, size_t *mapped, size_t size) {
  size = __builtin_align_up(size, SPAN_SIZE);
  if (size <= *mapped)
    return true;
  if (!request(HIVE_REQUEST_MAP, heap_at(offset + *mapped), size - *mapped))
    return false;
  __atomic_store_n(mapped, size, __ATOMIC_RELEASE);
  return true;
}

/* Adds `length` free spans to the end of the heap. */
static struct span *grow(size_t length) {
  size_t count = hive_heap.span_count;
  if (length > MAX_SPANS - count ||
      !hive_heap_map_part(0, &table_size,
                          (count + length) * sizeof(struct span)) ||
      !hive_heap_map_part(MARKS_OFFSET, &marks_size,
                          (count + length) * (SPAN_SIZE / GRANULE)))
    return NULL;
  if (!count) {
    hive_heap.spans = (uintptr_t)heap_at(SPANS_OFFSET);
    hive_heap.marks =
        (uintptr_t)heap_at(MARKS_OFFSET) - hive_heap.spans / GRANULE;
    hive_heap.caches = (uintptr_t)heap_at(CACHES_OFFSET);
  }
  __atomic_store_n(&hive_heap.span_count, count + length, __ATOMIC_RELEASE);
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

/* Maps or unmaps whichever of these free spans are not so yet. */
static bool set_mapped(struct span *first, size_t length, bool mapped) {
  for (struct span *end = first + length; first < end; first++) {
    size_t gap = 0;
    while (first + gap < end && first[gap].mapped != mapped)
      gap++;
    if (gap && !request(mapped ? HIVE_REQUEST_MAP : HIVE_REQUEST_UNMAP,
                        span_memory(first), gap * SPAN_SIZE))
      return false;
    kept += mapped ? gap : -gap;
    while (gap)
      first[--gap].mapped = mapped;
  }
  return true;
}

static bool has_room_for(size_t length) { return kept + length <= MAX_KEPT; }

static void unmap_kept(void) {
  for (size_t i = 0; i < sizeof free_runs / sizeof *free_runs; i++)
    for (struct span *run = free_runs[i]; run; run = run->next)
      set_mapped(run, run->length, false);
}

/* Takes `length` spans, from `first` on, out of the free `run`. */
static bool claim(struct span *run, struct span *first, size_t length) {
  /* If the kept spans are the wrong ones and leave no room, a block that comes
   * and goes would be mapped and unmapped every time. */
  if (length <= MAX_KEPT_RUN && !has_room_for(length) &&
      !(first->mapped && first[length - 1].mapped))
    unmap_kept();
  if (!set_mapped(first, length, true))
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
  bool keep = length <= MAX_KEPT_RUN && has_room_for(length);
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
  hive_lock(&hive_heap.span_lock);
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
  hive_unlock(&hive_heap.span_lock);
  return first;
}

void hive_span_release(struct span *first, uint8_t state) {
  /* Two threads that free one block both get past their first check. */
  if (!__atomic_compare_exchange_n(&first->state, &state, SPAN_INNER, false,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    hive_trap(HIVE_TRAP_DOUBLE_FREE, span_memory(first));
  /* Other threads need not wait for the wipe. */
  bool may_keep = first->length <= MAX_KEPT_RUN;
  if (state == SPAN_LARGE && may_keep)
    memset(span_memory(first), 0, first->length * SPAN_SIZE);
  hive_lock(&hive_heap.span_lock);
  release(first, first->length, may_keep);
  hive_unlock(&hive_heap.span_lock);
}

static bool extend(struct span *end, size_t extra) {
  size_t room = is_free(end) ? end->length : 0;
  bool is_last = end + room == span_table() + hive_heap.span_count;
  if (room < extra && !(is_last && grow(extra - room)))
    return false;
  return claim(end, end, extra);
}

bool hive_span_resize(struct span *first, size_t length) {
  hive_lock(&hive_heap.span_lock);
  size_t old = first->length;
  bool fits = length <= old || extend(first + old, length - old);
  if (length < old)
    release(first + length, old - length, false);
  if (fits)
    first->length = length;
  hive_unlock(&hive_heap.span_lock);
  return fits;
}
