/* The ledger. Each success has to be one that monitor/abi/dmi.h allows. */
#include "model.h"

struct page pages[WATCHED];
struct realm realms[REALMS];
struct call *current_call;

static struct realm *find_realm(uint64_t page) {
  for (struct realm *realm = realms; realm < realms + REALMS; realm++)
    if (realm->page == page)
      return realm;
  return NULL;
}

struct thread *find_thread(struct realm *realm, uint64_t name) {
  for (size_t i = 0; realm && i < THREADS; i++)
    if (realm->threads[i].page && realm->threads[i].name == name)
      return &realm->threads[i];
  return NULL;
}

int find_gpt(const struct realm *realm, uint64_t number) {
  int slot = 0;
  while (slot < GPTS &&
         !(realm->gpts[slot].page && realm->gpts[slot].number == number))
    slot++;
  return slot;
}

static struct thread *free_thread(struct realm *realm) {
  for (size_t i = 0; i < THREADS; i++)
    if (!realm->threads[i].page)
      return &realm->threads[i];
  return NULL;
}

static struct gpt *free_gpt(struct realm *realm) {
  for (size_t i = 0; i < GPTS; i++)
    if (!realm->gpts[i].page)
      return &realm->gpts[i];
  return NULL;
}

static void fill(uint64_t pa, uint64_t word) {
  for (size_t i = 0; i < PAGE / sizeof word; i++)
    words_at(pa)[i] = word;
}

/* Harmless instructions, and a tag, that no new owner may see. */
void use_as_kernel(uint64_t pa) {
  fill(pa, 0x5280000052800000 | below(0x10000) << 5);
  state_of(pa)->tag = 1 + below(15);
  state_of(pa)->cached_as |= space_bit(DMI_GPI_NORMAL);
}

static void lend(uint64_t pa, uint64_t size, enum use from, struct page to) {
  REQUIRE(pa % size == 0);
  for (uint64_t i = 0; i < size; i += PAGE) {
    REQUIRE(page_at(pa + i)->use == from);
    *page_at(pa + i) = to;
  }
}

static void lend_page(uint64_t pa, enum use use, struct realm *owner, int gpt) {
  lend(pa, PAGE, USE_DELEGATED, (struct page){use, owner, gpt, 0});
}

static void set_granule(uint64_t pa, uint64_t gpi) {
  struct page *page = page_at(pa);
  if (gpi == DMI_GPI_NORMAL) {
    REQUIRE(page->use == USE_DELEGATED || page->use == USE_ROOT);
    REQUIRE(is_blank(pa, 0));
    page->use = USE_NORMAL;
  } else {
    REQUIRE(page->use == USE_NORMAL);
    page->use = gpi == DMI_GPI_ROOT ? USE_ROOT : USE_DELEGATED;
  }
  /* Or a line from its old world could be written back later. */
  REQUIRE(!(state_of(pa)->cached_as & ~space_bit(gpi)));
}

static void retire(uint64_t pa) {
  *page_at(pa) = (struct page){.use = USE_DELEGATED};
  fake_retire(pa);
}

/* Takes back the tables of one GPT, or those of all. */
static void drop_tables(const struct realm *realm, int gpt) {
  for (struct page *page = pages; page < pages + WATCHED; page++)
    if (page->owner == realm && page->use == USE_GPT_TABLE && page->gpt == gpt)
      *page = (struct page){.use = USE_ROOT};
}

static uint64_t descriptor_at(const struct realm *realm, uint64_t va) {
  return translate(fake_top_table(realm->page), va).descriptor;
}

static void load_page(struct realm *realm, const uint64_t *x, uint64_t old) {
  static const uint64_t rights[] = {
      [HIVE_SEGMENT_CONSTANTS] = PTE_READ_ONLY | PTE_NO_EXECUTE,
      [HIVE_SEGMENT_VARIABLES] = PTE_TAGGED | PTE_NO_EXECUTE,
      [HIVE_SEGMENT_CODE] = PTE_READ_ONLY,
      [HIVE_SEGMENT_TRUSTED] = PTE_READ_ONLY};
  uint64_t va = x[2], pa = x[3], source = x[4], kind = x[5];
  REQUIRE(realm->phase == NEW && !(old & PTE_VALID) && kind < COUNT(rights));
  REQUIRE(page_at(source)->use == USE_NORMAL);
  REQUIRE(!memcmp(memory + pa, memory + source, PAGE));
  REQUIRE((descriptor_at(realm, va) &
           (PTE_TAGGED | PTE_READ_ONLY | PTE_NO_EXECUTE)) == rights[kind]);
  REQUIRE(rights[kind] & PTE_NO_EXECUTE || state_of(pa)->is_fetchable);
  for (size_t i = 0; kind == HIVE_SEGMENT_CODE && i < PAGE / 4; i++)
    for (size_t j = 0; j < COUNT(forbidden_code); j++)
      REQUIRE(((uint32_t *)words_at(pa))[i] != forbidden_code[j]);
  lend_page(pa, USE_DATA, realm, EVERY);

  platform_hash_add(&realm->hash, (uint64_t[]){va, kind}, 2 * sizeof va);
  platform_hash_add(&realm->hash, memory + pa, PAGE);
  if (kind == HIVE_SEGMENT_TRUSTED) {
    if (!realm->trusted_end)
      realm->trusted_start = realm->trusted_end = va;
    REQUIRE(va == realm->trusted_end);
    realm->trusted_end += PAGE;
  }
}

static void supply_page(struct realm *realm, const uint64_t *x, uint64_t old) {
  uint64_t state = old >> 2, kind = state & 0xf, pa = x[3];
  REQUIRE(!(old & PTE_VALID));
  REQUIRE(kind == HIVE_PAGE_COMMON || kind == HIVE_PAGE_GROUPED);
  REQUIRE(is_blank(pa, state >> HIVE_PAGE_TAG_SHIFT & 0xf));
  REQUIRE(descriptor_at(realm, x[2]) & PTE_TAGGED);
  lend_page(pa, USE_DATA, realm,
            kind == HIVE_PAGE_COMMON
                ? EVERY
                : find_gpt(realm, state >> HIVE_PAGE_GPT_SHIFT));
  /* The Realm puts secrets in it, and changes its tag. */
  fill(pa, random_word());
  page_at(pa)->tag = state_of(pa)->tag = 1 + below(15);
}

static void seal(struct realm *realm, const uint64_t *x, uint64_t *expected) {
  REQUIRE(realm->phase == NEW && x[2 + HIVE_ENTRY_START]);
  for (size_t i = 0; i < HIVE_ENTRIES; i++) {
    uint64_t entry = realm->entries[i] = x[2 + i];
    REQUIRE(!entry || (is_trusted(realm, entry) && entry % 4 == 0));
  }
  platform_hash_add(&realm->hash, realm->entries, sizeof realm->entries);
  platform_hash_end(&realm->hash, (uint8_t *)&expected[1]);
  realm->phase = SEALED;
}

static void count_usage(const struct realm *realm, uint64_t *expected) {
  struct hive_realm_usage usage = {.gpt_switches = realm->switches};
  for (const struct page *page = pages; page < pages + WATCHED; page++)
    if (page->owner == realm) {
      usage.private_pages += page->use == USE_DATA;
      usage.table_pages += page->use == USE_TABLE;
      usage.gpt_bytes += page->use == USE_GPT_TABLE ? PAGE : 0;
    }
  for (size_t i = 0; i < GPTS; i++)
    usage.gpts += realm->gpts[i].page != 0;
  usage.gpt_bytes += usage.gpts * PAGE;
  memcpy(&expected[1], &usage, sizeof usage);
}

static void destroy_thread(struct realm *realm, struct thread *thread) {
  REQUIRE(thread && thread->state != RUNNING);
  REQUIRE(realm->phase == ABORTED ||
          (thread->state == IDLE && !thread->is_holding &&
           thread->gpt == find_gpt(realm, 0)));
  page_at(thread->page)->use = USE_RELEASED;
  thread->page = 0;
}

static void create_gpt(struct realm *realm, const uint64_t *x) {
  REQUIRE(find_gpt(realm, x[2]) == GPTS && !(x[2] >> HIVE_PAGE_GPT_BITS));
  struct gpt *gpt = free_gpt(realm);
  *gpt = (struct gpt){.number = x[2], .page = x[3], .l0 = x[4]};
  lend_page(gpt->page, USE_RECORD, realm, EVERY);
  lend(gpt->l0, DMI_L0_SIZE, USE_ROOT,
       (struct page){USE_GPT_TABLE, realm, gpt - realm->gpts, 0});
}

/* The operand is a GPT's number, or one that none can have, and then a GiB. */
static void extend_gpt(struct realm *realm, const uint64_t *x) {
  uint64_t number = x[2] / MAX_REGIONS;
  int slot = number >> HIVE_PAGE_GPT_BITS ? EVERY : find_gpt(realm, number);
  REQUIRE(slot < GPTS);
  lend(x[3], DMI_L1_SIZE, USE_ROOT,
       (struct page){USE_GPT_TABLE, realm, slot, 0});
}

static void destroy_gpt(struct realm *realm, int slot) {
  REQUIRE(slot < GPTS && realm->phase == ABORTED);
  REQUIRE(!fake_top_table(realm->page));
  page_at(realm->gpts[slot].page)->use = USE_RELEASED;
  realm->gpts[slot].page = 0;
  drop_tables(realm, slot);
}

static void destroy_realm(struct realm *realm) {
  REQUIRE(realm->phase == ABORTED);
  drop_tables(realm, EVERY);
  retire(realm->page);
  for (size_t i = 0; i < WATCHED; i++)
    REQUIRE(pages[i].owner != realm);
  realm->page = 0;
}

/* `old` is where the walk to x2 ended before the call. */
static void note_success(struct call *call, const uint64_t *results,
                         uint64_t *expected, uint64_t old) {
  const uint64_t *x = call->x;
  struct realm *realm = call->realm;
  REQUIRE(realm || call->number <= DMI_SD_CREATE);
  switch (call->number) {
  case DMI_VERSION:
    memcpy(&expected[1], (uint64_t[]){DMI_REVISION, GIB, KERNEL_END}, 24);
    break;
  case DMI_GRANULE_SET:
    for (unsigned i = 2; i < DMI_REGISTERS && x[i]; i++) {
      set_granule(x[i], x[1]);
      if (x[1] == DMI_GPI_NORMAL)
        use_as_kernel(x[i]);
    }
    break;
  case DMI_SD_CREATE:
    realm = call->realm = find_realm(0);
    *realm = (struct realm){.page = x[1]};
    lend_page(x[1], USE_RECORD, realm, EVERY);
    platform_hash_begin(&realm->hash);
    break;
  case DMI_SD_SEAL:
    seal(realm, x, expected);
    break;
  case DMI_SD_RECLAIM:
    memcpy(&expected[2], &results[2], DMI_LIST * sizeof *x);
    for (unsigned i = 2; i < DMI_REGISTERS; i++)
      if (results[i]) {
        REQUIRE(page_at(results[i])->use == USE_RELEASED);
        REQUIRE(page_at(results[i])->owner == realm);
        retire(results[i]);
      }
    break;
  case DMI_SD_QUERY:
    count_usage(realm, expected);
    break;
  case DMI_SD_ABORT:
    realm->phase = ABORTED;
    break;
  case DMI_SD_DESTROY:
    destroy_realm(realm);
    break;
  case DMI_THREAD_CREATE:
    REQUIRE(!find_thread(realm, x[2]) && !(x[2] >> 48));
    *free_thread(realm) =
        (struct thread){.name = x[2], .page = x[3], .gpt = find_gpt(realm, 0)};
    lend_page(x[3], USE_RECORD, realm, EVERY);
    break;
  case DMI_THREAD_DESTROY:
    destroy_thread(realm, find_thread(realm, x[2]));
    break;
  case DMI_DTT_CREATE:
    if (x[3]) {
      lend_page(x[3], USE_TABLE, realm, EVERY);
      reach(REACHED_DONATED_TABLE);
    }
    break;
  case DMI_DTT_DESTROY:
    REQUIRE(results[0] == DMI_RELEASED || !fake_top_table(realm->page));
    break;
  case DMI_DTT_MAP:
    load_page(realm, x, old);
    break;
  case DMI_DTT_MAP_UNKNOWN:
    supply_page(realm, x, old);
    break;
  case DMI_DTT_MAP_UNPROTECTED:
    REQUIRE(realm->phase == ACTIVE);
    REQUIRE(!old || (old & PTE_VALID && old & PTE_NORMAL));
    REQUIRE(!(descriptor_at(realm, x[2]) & PTE_READ_ONLY) ==
            (x[4] || (old && !(old & PTE_READ_ONLY))));
    break;
  case DMI_DTT_UNMAP:
    expected[1] = results[1];
    REQUIRE(results[1] <= x[3] && (results[1] > x[2] || x[2] == x[3]));
    for (size_t i = 0; i < PROBES; i++) {
      uint64_t left = descriptor_at(realm, probes[i]);
      REQUIRE(probes[i] < x[2] || probes[i] >= results[1] ||
              !(left & PTE_VALID && left & PTE_NORMAL));
    }
    break;
  case DMI_GPT_CREATE:
    create_gpt(realm, x);
    break;
  case DMI_GPT_EXTEND:
    extend_gpt(realm, x);
    break;
  case DMI_GPT_DESTROY:
    destroy_gpt(realm, find_gpt(realm, x[2]));
    break;
  default:
    platform_panic("a call that does not exist or did not run has failed");
  }
}

/* The model is smaller than the monitor, and leaves out what it cannot note. */
static bool has_room(const struct call *call) {
  if (call->number == DMI_SD_CREATE)
    return find_realm(0);
  if (call->realm && call->number == DMI_THREAD_CREATE)
    return free_thread(call->realm);
  if (call->realm && call->number == DMI_GPT_CREATE)
    return free_gpt(call->realm);
  return true;
}

int64_t checked_call(uint64_t x[DMI_REGISTERS]) {
  struct call call = {.number = (uint32_t)x[0] - DMI_BASE};
  uint64_t expected[DMI_REGISTERS];
  memcpy(call.x, x, sizeof call.x);
  memcpy(expected, x, sizeof expected);
  if (call.number > DMI_SD_CREATE && x[1])
    call.realm = find_realm(x[1]);
  if (!has_room(&call))
    return -DMI_ENOMEM;
  uint64_t old = call.realm ? descriptor_at(call.realm, x[2]) : 0;

  struct call *outer = current_call;
  current_call = &call;
  monitor_call(x);
  current_call = outer;

  int64_t result = (int64_t)(expected[0] = x[0]);
  bool is_futile = result < 0 || DMI_KIND(result) >= DMI_NEED_TABLE;
  if (call.thread) {
    check_exit(&call, x, expected);
  } else {
    REQUIRE(!is_admitted(&call));
    if (!is_futile)
      note_success(&call, x, expected, old);
    end_step(&(struct cause){.realm = call.realm,
                             .call = is_futile ? NULL : &call,
                             .svc = -1,
                             .is_futile = is_futile});
  }
  REQUIRE(!memcmp(x, expected, sizeof expected));

  if (call.thread || !is_futile)
    reach(REACHED_CALL + call.number);
  if (result > 0)
    reach(REACHED_EVENT + DMI_KIND(result) - 1);
  if (result == -DMI_ENOEXEC)
    reach(REACHED_FORBIDDEN_CODE);
  return result;
}
