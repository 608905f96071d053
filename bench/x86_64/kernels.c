#include "kernels.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef IN_DOMAIN
#define KERNEL(name) private_##name
#else
#define KERNEL(name) glibc_##name
#endif

static size_t next_stretch(size_t count) {
  static size_t stretches;
  return __atomic_fetch_add(&stretches, 1, __ATOMIC_RELAXED) %
         (SEQUENCE / count) * count;
}

#define ROUTINE(name, call)                                                    \
  void KERNEL(name)(const void *argument, size_t repeats) {                    \
    const struct string_job *job = argument;                                   \
    while (repeats--) {                                                        \
      const struct operands *next =                                            \
          job->operands + (job->mixed ? next_stretch(job->count) : 0);         \
      for (const struct operands *end = next + job->count; next < end;         \
           next++) {                                                           \
        __attribute__((unused)) char *to = next->to;                           \
        __attribute__((unused)) const char *s = next->s, *t = next->t;         \
        __attribute__((unused)) size_t n = next->n;                            \
        KEEP(call);                                                            \
      }                                                                        \
    }                                                                          \
  }
#include "strings.def"

#define INLINE __attribute__((always_inline)) static inline

struct slot {
  char *block;
  size_t size;
};

INLINE void fill(struct slot *slot, size_t size) {
  *slot = (struct slot){malloc(size), size};
  slot->block[0] = 1;
}

INLINE void empty(const struct slot *slot, bool wipe) {
  if (slot->block)
    free(wipe ? memset(slot->block, 0, slot->size) : slot->block);
}

INLINE void replace(const struct heap_job *job, bool wipe) {
  struct slot slots[HEAP_SLOTS];
  memset(slots, 0, job->slots * sizeof *slots);
  const struct step *step = job->steps + next_stretch(job->count);
  for (const struct step *end = step + job->count; step < end; step++) {
    empty(&slots[step->slot], wipe);
    fill(&slots[step->slot], step->size);
  }
  for (size_t i = 0; i < job->slots; i++)
    empty(&slots[i], wipe);
}

INLINE void in_batches(const struct heap_job *job, bool wipe, bool swap) {
  static struct slot *traded;
  const struct step *steps = job->steps + next_stretch(job->count);
  size_t count = job->slots;
  for (size_t done = 0; done < job->count; done += count) {
    struct slot *slots = malloc(HEAP_SLOTS * sizeof *slots);
    for (size_t i = 0; i < count; i++)
      fill(&slots[i], steps[done + i].size);
    if (swap)
      slots = __atomic_exchange_n(&traded, slots, __ATOMIC_ACQ_REL);
    for (size_t i = 0; slots && i < count; i++)
      empty(&slots[i], wipe);
    free(slots);
  }
}

INLINE void batches(const struct heap_job *job, bool wipe) {
  in_batches(job, wipe, false);
}

INLINE void swaps(const struct heap_job *job, bool wipe) {
  in_batches(job, wipe, true);
}

#define HEAP_KERNEL(name, pattern, wipe)                                       \
  void name(const void *job, size_t repeats) {                                 \
    while (repeats--)                                                          \
      pattern(job, wipe);                                                      \
  }

HEAP_KERNEL(KERNEL(replace), replace, false)
HEAP_KERNEL(KERNEL(batches), batches, false)
HEAP_KERNEL(KERNEL(swaps), swaps, false)

#ifndef IN_DOMAIN
HEAP_KERNEL(wiping_replace, replace, true)
HEAP_KERNEL(wiping_batches, batches, true)
HEAP_KERNEL(wiping_swaps, swaps, true)
#endif
