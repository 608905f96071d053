/* A driver that does sensible things in any order, and gets some calls wrong. */
#include "model.h"

const uint32_t forbidden_code[] = {
    0xd4000001, /* svc #0 */
    0xd9200800, /* stg x0, [x0] */
    0xd503419f, /* msr tco, #1 */
    0xd51bd041, /* msr tpidr_el0, x1 */
};

/* Single pages come from both ends of memory, and L1 tables from between. */
enum { END_PAGES = 128 };
static bool is_careful;

static int64_t issue(uint64_t *x, size_t count) {
  bool has_list = x[0] == DMI_GRANULE_SET;
  for (size_t i = count; i < DMI_REGISTERS; i++)
    x[i] = has_list ? 0 : random_word();
  if (!is_careful && one_in(10))
    x[1 + below(count < DMI_REGISTERS ? count : count - 1)] = arbitrary();
  if (!is_careful && one_in(100))
    x[0] = below(DMI_CALLS + 2);
  x[0] += DMI_BASE;
  return checked_call(x);
}
#define CALL(...)                                                              \
  issue((uint64_t[DMI_REGISTERS]){__VA_ARGS__},                                \
        COUNT(((uint64_t[]){__VA_ARGS__})))

static bool are(uint64_t pa, uint64_t size, enum use use) {
  for (uint64_t i = 0; i < size; i += PAGE)
    if (page_at(pa + i)->use != use)
      return false;
  return true;
}

static uint64_t find(uint64_t size, enum use use) {
  const uint64_t end = END_PAGES * PAGE;
  const uint64_t between = KERNEL_END - KERNEL_START - 2 * end;
  for (int tries = 0; tries < 40; tries++) {
    uint64_t pa = size == DMI_L1_SIZE ? KERNEL_START + end + below(between)
                  : one_in(2)         ? KERNEL_START + below(end)
                                      : KERNEL_END - 1 - below(end);
    if (are(pa & -size, size, use))
      return pa & -size;
  }
  return 0;
}

static void set_range(uint64_t pa, uint64_t size, unsigned gpi) {
  for (uint64_t end = pa + size; pa < end;) {
    uint64_t x[DMI_REGISTERS] = {DMI_GRANULE_SET, gpi};
    size_t count = 2;
    for (; count < DMI_REGISTERS && pa < end; pa += PAGE)
      x[count++] = pa;
    issue(x, count);
  }
}

/* Returns unused memory, which an earlier owner may have left; or 0. */
static uint64_t take(uint64_t size) {
  uint64_t pa = find(size, size == PAGE ? USE_DELEGATED : USE_ROOT);
  if (!pa && (pa = find(size, USE_NORMAL)))
    set_range(pa, size, size == PAGE ? DMI_GPI_REALM : DMI_GPI_ROOT);
  return pa;
}

static void give_back(uint64_t start, uint64_t end) {
  uint64_t x[DMI_REGISTERS] = {DMI_GRANULE_SET, DMI_GPI_NORMAL};
  size_t count = 2;
  for (uint64_t pa = start; pa < end && count < DMI_REGISTERS; pa += PAGE)
    if (are(pa, PAGE, USE_DELEGATED) || are(pa, PAGE, USE_ROOT))
      x[count++] = pa;
  if (count > 2)
    issue(x, count);
}

static bool supply(uint64_t realm, int64_t event);

/* Makes a call of the form (Realm, key, page, a, b), with whatever it needs. */
static int64_t provide(enum dmi_call call, uint64_t realm, uint64_t key,
                       uint64_t page, uint64_t a, uint64_t b) {
  int64_t result;
  do
    result = CALL(call, realm, key, page, a, b);
  while (result > 0 && supply(realm, result));
  return result;
}

static bool supply(uint64_t realm, int64_t event) {
  uint64_t key = DMI_OPERAND(event);
  switch (DMI_KIND(event)) {
  case DMI_PRIVATE:
    return !provide(DMI_DTT_MAP_UNKNOWN, realm, key, take(PAGE), 0, 0);
  case DMI_READ:
  case DMI_WRITE:
    return !provide(DMI_DTT_MAP_UNPROTECTED, realm, key, find(PAGE, USE_NORMAL),
                    DMI_KIND(event) == DMI_WRITE, 0);
  case DMI_RELEASED:
    return !CALL(DMI_SD_RECLAIM, realm);
  case DMI_NEED_TABLE:
    return (!one_in(4) && !CALL(DMI_DTT_CREATE, realm, key, 0)) ||
           !provide(DMI_DTT_CREATE, realm, key, take(PAGE), 0, 0);
  case DMI_NEED_GPT: {
    uint64_t l0 = take(DMI_L0_SIZE);
    return !CALL(DMI_GPT_CREATE, realm, key, take(PAGE), l0);
  }
  case DMI_NEED_L1:
    return !CALL(DMI_GPT_EXTEND, realm, key, take(DMI_L1_SIZE));
  case DMI_NEED_THREAD:
    return !provide(DMI_THREAD_CREATE, realm, key, take(PAGE), 0, 0);
  default:
    return false;
  }
}

static void load(struct realm *realm, uint64_t va, uint64_t kind) {
  uint64_t page = take(PAGE), source = find(PAGE, USE_NORMAL);
  if (source && one_in(4))
    ((uint32_t *)words_at(source))[one_in(2) ? PAGE / 4 - 1 : below(PAGE / 4)] =
        forbidden_code[below(COUNT(forbidden_code))];
  provide(DMI_DTT_MAP, realm->page, va, page, source, kind);
}

static void seal(const struct realm *realm) {
  uint64_t at = realm->trusted_start;
  CALL(DMI_SD_SEAL, realm->page, at, one_in(8) ? 0 : at + 4, at + 8,
       realm->trusted_end - (one_in(4) ? 0 : 4), 0, 0, 0, 0);
}

static void build(struct realm *realm) {
  if (!realm->trusted_end || one_in(8))
    load(realm, probes[below(2)], HIVE_SEGMENT_TRUSTED);
  else if (one_in(4))
    seal(realm);
  else
    load(realm, probes[below(8)], below(HIVE_SEGMENT_TRUSTED + 1));
}

static uint64_t some_name(void) { return below(THREADS - 2) << 32; }

static void run(struct realm *realm) {
  uint64_t name = some_name();
  const struct thread *thread = find_thread(realm, name);
  enum thread_state state =
      thread && !one_in(8) ? thread->state : below(STATES);
  if (!thread || state == IDLE || (state == SIGNALLABLE && one_in(2))) {
    uint64_t entry = realm->phase == SEALED ? HIVE_ENTRY_START
                     : state == SIGNALLABLE ? HIVE_ENTRY_SIGNAL
                                            : 2 + below(2);
    int64_t event = CALL(DMI_SD_ENTER, realm->page, name,
                         one_in(10) ? below(HIVE_ENTRIES + 2) : entry);
    if (event > 0 && !one_in(4))
      supply(realm->page, event);
    return;
  }
  if (thread->event > 0 && !one_in(8))
    supply(realm->page, thread->event);
  CALL(DMI_SD_RESUME, realm->page, name,
       state == SYSTEM               ? DMI_REPLY
       : state == NEEDY && one_in(8) ? DMI_REFUSE
                                     : DMI_CONTINUE);
}

/* One part of a teardown, whether or not it is time. */
static void take_apart(const struct realm *realm) {
  switch (below(5)) {
  case 0:
    CALL(DMI_DTT_DESTROY, realm->page);
    break;
  case 1:
    CALL(DMI_GPT_DESTROY, realm->page, realm->gpts[below(GPTS)].number);
    break;
  case 2:
    CALL(DMI_THREAD_DESTROY, realm->page, realm->threads[below(THREADS)].name);
    break;
  case 3:
    CALL(DMI_SD_RECLAIM, realm->page);
    break;
  default:
    CALL(DMI_SD_DESTROY, realm->page);
  }
}

/* Well-formed calls that nothing has asked for. */
static void meddle(struct realm *realm) {
  uint64_t va = probes[below(PROBES)];
  uint64_t pa = KERNEL_START + below(KERNEL_END - KERNEL_START) / PAGE * PAGE;
  switch (below(10)) {
  case 0:
    CALL(DMI_DTT_UNMAP, realm->page, va, va + below(4) * PAGE);
    break;
  case 1:
    CALL(DMI_DTT_UNMAP, realm->page, 0, 1ULL << 48);
    break;
  case 2:
    supply(realm->page, DMI_EVENT(DMI_PRIVATE + below(3), va));
    break;
  case 3:
    CALL(one_in(4) ? DMI_VERSION : DMI_SD_QUERY, realm->page);
    break;
  case 4:
    build(realm);
    break;
  case 5:
    if (one_in(10))
      CALL(DMI_SD_ABORT, realm->page);
    break;
  case 6: /* Whatever is mapped there, to any world, and perhaps twice. */
    pa = target_of(translate(fake_top_table(realm->page), va).descriptor);
    if (pa >= WATCHED_START && pa < KERNEL_END)
      CALL(DMI_GRANULE_SET, DMI_GPI_NORMAL + below(3), pa, one_in(4) ? pa : 0);
    break;
  case 7:
    give_back(pa, KERNEL_END);
    break;
  default:
    take_apart(realm);
  }
}

/* A second core mostly turns to the Realm that is running. */
void kernel_act(void) {
  struct realm *realm = current_call && !one_in(4) ? current_call->realm
                        : one_in(10)               ? &realms[below(REALMS)]
                                                   : &realms[below(2)];
  if (!realm->page)
    CALL(DMI_SD_CREATE, take(PAGE));
  else if (one_in(4))
    meddle(realm);
  else if (realm->phase == NEW)
    build(realm);
  else if (realm->phase == ABORTED)
    take_apart(realm);
  else
    run(realm);
}

void kernel_finish(void) {
  is_careful = true;
  for (struct realm *realm = realms; realm < realms + REALMS; realm++) {
    REQUIRE(!realm->page || !CALL(DMI_SD_ABORT, realm->page));
    for (int tries = 0; realm->page; tries++) {
      REQUIRE(tries < 10000);
      take_apart(realm);
    }
  }

  /* The pool still has all of its tables. */
  uint64_t realm = take(PAGE), va = 0;
  REQUIRE(!CALL(DMI_SD_CREATE, realm));
  for (int64_t result = 0; result != -DMI_ENOSPC; va += result ? GIB : 0)
    result = CALL(DMI_DTT_CREATE, realm, va, 0);
  for (size_t i = 0; i < WATCHED; i++)
    REQUIRE(pages[i].use != USE_SPARE);
  REQUIRE(!CALL(DMI_SD_ABORT, realm));
  while (realms[0].page)
    take_apart(&realms[0]);

  /* A shared page that is still counted as such could not be delegated. */
  for (uint64_t pa = KERNEL_START; pa < KERNEL_END; pa += DMI_LIST * PAGE) {
    give_back(pa, pa + DMI_LIST * PAGE);
    set_range(pa, DMI_LIST * PAGE, DMI_GPI_REALM);
  }
  REQUIRE(are(KERNEL_START, KERNEL_END - KERNEL_START, USE_DELEGATED));
  for (uint64_t pa = KERNEL_START; pa < KERNEL_END; pa += DMI_LIST * PAGE)
    give_back(pa, KERNEL_END);
  REQUIRE(are(KERNEL_START, KERNEL_END - KERNEL_START, USE_NORMAL));
  is_careful = false;
}
