/* The state and owner of every physical page. */
#include "state.h"

struct machine machine;
static struct granule *granules;
static uint32_t spares;

static void push(uint32_t *list, uint64_t pa, enum granule_state state) {
  *granule_at(pa) = (struct granule){.link = *list, .state = state};
  *list = pa / PAGE;
}

static uint64_t pop(uint32_t *list) {
  uint64_t pa = *list * PAGE;
  if (pa)
    *list = granule_at(pa)->link;
  return pa;
}

/* The pool holds an L1 table, the granules, the platform's pages, and then the
 * tables of all DTTs. */
uint64_t monitor_init(const struct machine *given, unsigned pages) {
  machine = *given;
  uint64_t count = (machine.end - machine.start) / PAGE;
  uint64_t l1 = machine.pool_start, array = l1 + DMI_L1_SIZE;
  uint64_t own = (array + count * sizeof *granules + PAGE - 1) & -PAGE;
  uint64_t tables = own + pages * PAGE;
  INVARIANT(machine.end <= (uint64_t)MAX_REGIONS << REGION_SHIFT);
  INVARIANT(l1 % DMI_L1_SIZE == 0 && tables <= machine.pool_end);

  granules = platform_map(array, DMI_GPI_REALM);
  fill_words(granules, 0, (tables - array) / sizeof(uint64_t));
  granules_mark(l1, tables - l1, GRANULE_MONITOR, NULL);
  spares = 0;
  for (uint64_t pa = machine.pool_end; pa > tables; pa -= PAGE)
    push(&spares, pa - PAGE, GRANULE_SPARE);
  gpt_init(l1, own);
  return own;
}

static bool is_tracked(uint64_t pa) {
  return pa % PAGE == 0 && pa >= machine.start && pa < machine.end;
}

struct granule *granule_at(uint64_t pa) {
  INVARIANT(is_tracked(pa));
  return &granules[(pa - machine.start) / PAGE];
}

/* Checks the kernel's input. The size is a power of two. */
bool granules_are(uint64_t pa, uint64_t size, enum granule_state state) {
  if (pa & (size - 1))
    return false;
  for (uint64_t i = 0; i < size; i += PAGE)
    if (!is_tracked(pa + i) || granule_at(pa + i)->state != state)
      return false;
  return true;
}

void granules_mark(uint64_t pa, uint64_t size, enum granule_state state,
                   const struct realm *owner) {
  struct granule mark = {.link = owner ? owner->pa / PAGE : 0, .state = state};
  for (uint64_t i = 0; i < size; i += PAGE)
    *granule_at(pa + i) = mark;
}

/* Every use of Realm memory starts here, so none sees what another left. */
void *granule_claim(uint64_t pa, enum granule_state state,
                    const struct realm *owner, unsigned tag) {
  INVARIANT(granules_are(pa, PAGE, GRANULE_DELEGATED));
  granules_mark(pa, PAGE, state, owner);
  void *page = platform_map(pa, DMI_GPI_REALM);
  platform_scrub(page, tag);
  return page;
}

bool granule_in_pool(uint64_t pa) {
  return pa >= machine.pool_start && pa < machine.pool_end;
}

/* Returns a page for granule_claim, or 0. */
uint64_t granule_take_spare(void) {
  uint64_t pa = pop(&spares);
  if (pa)
    granules_mark(pa, PAGE, GRANULE_DELEGATED, NULL);
  return pa;
}

void granule_release(struct realm *realm, uint64_t pa) {
  INVARIANT(granule_at(pa)->state > GRANULE_REALM &&
            granule_at(pa)->link == realm->pa / PAGE);
  if (granule_in_pool(pa))
    push(&spares, pa, GRANULE_SPARE);
  else
    push(&realm->released, pa, GRANULE_RELEASED);
}

int64_t granule_reclaim(struct realm *realm, uint64_t *x) {
  for (unsigned i = 0; i < DMI_LIST; i++)
    if ((x[2 + i] = pop(&realm->released)))
      granules_mark(x[2 + i], PAGE, GRANULE_DELEGATED, NULL);
  return 0;
}

static void delegate(const uint64_t *list, unsigned count, unsigned gpi) {
  enum granule_state state =
      gpi == DMI_GPI_ROOT ? GRANULE_ROOT : GRANULE_DELEGATED;
  for (unsigned i = 0; i < count; i++) {
    granules_mark(list[i], PAGE, state, NULL);
    gpi_set_host(list[i], gpi);
  }
  platform_flush_gpts();
  /* Or a dirty line of the kernel's could land on the next owner's data. */
  for (unsigned i = 0; i < count; i++) {
    platform_evict(list[i], DMI_GPI_NORMAL);
    platform_evict(list[i], gpi);
  }
}

static void undelegate(const uint64_t *list, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    uint64_t pa = list[i];
    unsigned gpi =
        granule_at(pa)->state == GRANULE_ROOT ? DMI_GPI_ROOT : DMI_GPI_REALM;
    platform_scrub(platform_map(pa, gpi), 0);
    platform_evict(pa, gpi);
    /* Under another Realm's GPT, speculation may have fetched these lines. */
    platform_evict(pa, DMI_GPI_NORMAL);
    granules_mark(pa, PAGE, GRANULE_NORMAL, NULL);
    gpi_set_host(pa, DMI_GPI_NORMAL);
  }
  platform_flush_gpts();
}

int64_t granule_set(uint64_t gpi, const uint64_t list[DMI_LIST]) {
  if (gpi != DMI_GPI_NORMAL && gpi != DMI_GPI_ROOT && gpi != DMI_GPI_REALM)
    return -DMI_EINVAL;
  unsigned count = 0;
  for (; count < DMI_LIST && list[count]; count++) {
    if (!is_tracked(list[count]))
      return -DMI_EINVAL;
    for (unsigned i = 0; i < count; i++)
      if (list[i] == list[count])
        return -DMI_EINVAL;
    const struct granule *granule = granule_at(list[count]);
    bool unused =
        granule->state == GRANULE_DELEGATED || granule->state == GRANULE_ROOT;
    if (gpi == DMI_GPI_NORMAL ? !unused : granule->state != GRANULE_NORMAL)
      return -DMI_EPERM;
    if (granule->link)
      return -DMI_EBUSY;
  }
  if (gpi == DMI_GPI_NORMAL)
    undelegate(list, count);
  else
    delegate(list, count, gpi);
  return 0;
}
