#include "holdings.h"

#include "recovery.h"
#include "runtime/core/report.h"

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* In place of the owner, while one thread has the rest to itself. */
#define BUSY UINT64_MAX

struct holding {
  _Atomic uint64_t owner;
  uint32_t life;
  enum hive_effect opened;
  void *object; /* A FILE, a DIR or the first page. */
  size_t size;
  /* The host may have closed the descriptor, and opened another file there. */
  dev_t device;
  ino_t inode;
};

/* Each chunk is twice as large as the one before, and is never freed. */
enum { FIRST_CHUNK_BITS = 6, CHUNKS = 26 };
struct table {
  struct holding *_Atomic chunks[CHUNKS];
  _Atomic size_t end; /* No holding has been beyond this. */
};

/* By number, and in any order. */
static struct table descriptors, pages;
static _Atomic size_t count;

static struct holding *slot(struct table *table, size_t index, bool make) {
  size_t place = index + (1 << FIRST_CHUNK_BITS);
  unsigned bits = 63 - __builtin_clzl(place);
  struct holding *_Atomic *link = &table->chunks[bits - FIRST_CHUNK_BITS];
  if (!*link && make) {
    size_t size = sizeof **link << bits;
    struct holding *none = NULL,
                   *chunk = mmap(NULL, size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
      hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
    if (!__c11_atomic_compare_exchange_strong(
            link, &none, chunk, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
      munmap(chunk, size);
  }
  for (size_t end = table->end; make && end <= index;)
    __c11_atomic_compare_exchange_weak(&table->end, &end, index + 1,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return *link ? *link + (place - (1UL << bits)) : NULL;
}

static bool seize(struct holding *holding, uint64_t owner) {
  return holding && owner != BUSY && holding->owner == owner &&
         __c11_atomic_compare_exchange_strong(
             &holding->owner, &owner, BUSY, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static void fill(struct holding *holding, struct hive_holder holder,
                 enum hive_effect opened, void *object) {
  holding->life = holder.life;
  holding->opened = opened;
  holding->object = object;
  count++;
  holding->owner = holder.owner;
}

static void empty(struct holding *holding) {
  holding->owner = 0;
  count--;
}

bool __hive_has_holdings(void) { return count; }

struct hive_holder __hive_drop_descriptor(int descriptor) {
  struct holding *holding =
      descriptor < 0 ? NULL : slot(&descriptors, descriptor, false);
  struct hive_holder holder = {holding ? holding->owner : 0, 0};
  if (!holder.owner || !seize(holding, holder.owner))
    return (struct hive_holder){0};
  holder.life = holding->life;
  empty(holding);
  return holder;
}

void __hive_hold_descriptor(struct hive_holder holder, int descriptor,
                            enum hive_effect opened, void *object) {
  __hive_drop_descriptor(descriptor);
  struct stat status;
  if (!holder.owner || fstat(descriptor, &status))
    return;
  struct holding *holding = slot(&descriptors, descriptor, true);
  if (!seize(holding, 0))
    return;
  holding->device = status.st_dev;
  holding->inode = status.st_ino;
  fill(holding, holder, opened, object);
}

static size_t whole_pages(size_t size) {
  size_t page = (size_t)getpagesize();
  return (size + page - 1) & -page;
}

void __hive_hold_pages(struct hive_holder holder, uintptr_t start, size_t size,
                       enum hive_effect opened) {
  size_t index = 0;
  while (!seize(slot(&pages, index, true), 0))
    index++;
  slot(&pages, index, false)->size = whole_pages(size);
  fill(slot(&pages, index, false), holder, opened, (void *)start);
}

bool __hive_holds_pages(uint64_t owner, uintptr_t start, size_t size) {
  for (size_t index = 0; index < pages.end; index++) {
    const struct holding *holding = slot(&pages, index, false);
    size_t offset = start - (uintptr_t)holding->object;
    if (holding->owner == owner && holding->opened == HIVE_MAPS &&
        offset < holding->size && size <= holding->size - offset)
      return true;
  }
  return false;
}

size_t __hive_drop_scratch(uint64_t owner, const void *start) {
  for (size_t index = 0; index < pages.end; index++) {
    struct holding *holding = slot(&pages, index, false);
    if (holding->object != start || holding->opened != HIVE_TAKES_SCRATCH ||
        !seize(holding, owner))
      continue;
    size_t size = holding->size;
    empty(holding);
    return size;
  }
  return 0;
}

void __hive_drop_pages(uintptr_t start, size_t size) {
  uintptr_t end = start + whole_pages(size);
  for (size_t index = 0; index < pages.end; index++) {
    struct holding *holding = slot(&pages, index, false);
    uint64_t owner = holding->owner;
    uintptr_t first = (uintptr_t)holding->object, last = first + holding->size;
    if (!owner || last <= start || first >= end || !seize(holding, owner))
      continue;
    if ((uintptr_t)holding->object != first) {
      holding->owner = owner;
      continue;
    }
    struct hive_holder holder = {owner, holding->life};
    enum hive_effect opened = holding->opened;
    empty(holding);
    if (first < start)
      __hive_hold_pages(holder, first, start - first, opened);
    if (last > end)
      __hive_hold_pages(holder, end, last - end, opened);
  }
}

static void release(struct holding *holding, int descriptor) {
  void *object = holding->object;
  size_t size = holding->size;
  enum hive_effect opened = holding->opened;
  struct stat status;
  bool is_same = descriptor < 0 || (fstat(descriptor, &status) == 0 &&
                                    status.st_dev == holding->device &&
                                    status.st_ino == holding->inode);
  empty(holding);
  if (opened == HIVE_MAPS)
    munmap(object, size);
  else if (opened == HIVE_TAKES_SCRATCH)
    __hive_ask(HIVE_REQUEST_TRANSFER_FREE, (uintptr_t)object, 0);
  else if (is_same && opened == HIVE_OPENS_STREAM)
    fclose(object);
  else if (is_same && opened == HIVE_OPENS_DIRECTORY)
    closedir(object);
  else if (is_same)
    close(descriptor);
}

/* A dead call that comes back from the host sweeps again. */
static bool is_abandoned(uint64_t owner, uint32_t life, uint32_t now) {
  return hive_is_earlier_life(life, now) &&
         !(hive_may_discard() &&
           __hive_monitor.request(HIVE_REQUEST_IS_LINGERING, owner, life) > 0);
}

/* With no `life`, all of the owner's end, and only the runtime's are released.
 */
static void sweep(struct table *table, uint64_t owner, const uint32_t *life) {
  for (size_t index = 0; index < table->end; index++) {
    struct holding *holding = slot(table, index, false);
    if (!holding || holding->owner != owner)
      continue;
    uint32_t since = holding->life;
    if ((life && !is_abandoned(owner, since, *life)) || !seize(holding, owner))
      continue;
    if (holding->life != since)
      holding->owner = owner;
    else if (life || holding->opened == HIVE_TAKES_SCRATCH)
      release(holding, table == &descriptors ? (int)index : -1);
    else
      empty(holding);
  }
}

static void sweep_all(uint64_t owner, const uint32_t *life) {
  if (!count || !owner)
    return;
  int saved_errno = errno, state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
  sweep(&descriptors, owner, life);
  sweep(&pages, owner, life);
  pthread_setcancelstate(state, NULL);
  errno = saved_errno;
}

void __hive_release_holdings(uint64_t owner, uint32_t life) {
  sweep_all(owner, &life);
}

void __hive_forget_holdings(uint64_t owner) { sweep_all(owner, NULL); }

void hive_keep_descriptor(int descriptor) {
  __hive_drop_descriptor(descriptor);
}

void hive_keep_mapping(const void *start) {
  for (size_t index = 0; index < pages.end; index++) {
    struct holding *holding = slot(&pages, index, false);
    uint64_t owner = holding->owner;
    if (owner && holding->object == start && seize(holding, owner))
      empty(holding);
  }
}
