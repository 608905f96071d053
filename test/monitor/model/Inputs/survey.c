/* Reads every right out of the raw tables, and holds them against the ledger. */
#include "model.h"

static void survey_table(struct space *space, uint64_t table, uint64_t start,
                         unsigned level) {
  const uint64_t *entries = words_at(watched_at(index_of(table)));
  for (uint64_t i = 0; i < PAGE / sizeof *entries; i++) {
    if (!(entries[i] & PTE_VALID))
      continue;
    uint64_t va = start + (i << shift_at(level));
    REQUIRE(space->count < MAX_MAPPINGS);
    space->mappings[space->count++] =
        (struct mapping){va, entries[i], level + 1};
    if (level + 1 < LEVELS)
      survey_table(space, target_of(entries[i]), va, level + 1);
  }
}

/* Calls for each page, but looks up each descriptor once. */
static void read_gpt(uint64_t l0, uint8_t gpis[WATCHED]) {
  for (size_t i = 0; i < WATCHED;) {
    struct protection found = look_up(l0, watched_at(i));
    do
      gpis[i++] = found.gpi;
    while (found.span >= RUN_SIZE && watched_at(i) % RUN_SIZE && i < WATCHED);
  }
}

static void survey_gpt(struct survey *survey, uint64_t l0, uint32_t bit) {
  uint8_t gpis[WATCHED];
  read_gpt(l0, gpis);
  for (size_t i = 0; i < WATCHED; i++) {
    REQUIRE(gpis[i] == DMI_GPI_NORMAL || gpis[i] == DMI_GPI_REALM);
    survey->gpts[i] |= gpis[i] == DMI_GPI_REALM ? bit : 0;
  }
}

void take_survey(struct survey *survey) {
  read_gpt(HOST_GPT, survey->host);
  memset(survey->gpts, 0, sizeof survey->gpts);
  for (size_t i = 0; i < REALMS; i++) {
    const struct realm *realm = &realms[i];
    struct space *space = &survey->spaces[i];
    space->count = 0;
    space->top = realm->page ? fake_top_table(realm->page) : 0;
    if (space->top) {
      space->mappings[space->count++] = (struct mapping){0, space->top | 3, 0};
      survey_table(space, space->top, 0, 0);
    }
    for (size_t j = 0; j < PROBES; j++)
      space->probes[j] = translate(space->top, probes[j]).descriptor;
    for (int slot = 0; slot < GPTS; slot++)
      if (realm->gpts[slot].page)
        survey_gpt(survey, realm->gpts[slot].l0, gpt_bit(realm, slot));
  }
}

static void check_leaf(uint64_t descriptor) {
  /* For EL0, inner shareable, accessed, not global, and not for EL2 to run. */
  const uint64_t always = 0x0020000000000f43;
  const uint64_t free =
      PTE_TAGGED | PTE_NORMAL | PTE_READ_ONLY | PTE_NO_EXECUTE;
  REQUIRE((descriptor & ~free) == (target_of(descriptor) | always));
  REQUIRE(descriptor & (PTE_READ_ONLY | PTE_NO_EXECUTE));
  if (descriptor & PTE_NORMAL) {
    REQUIRE(descriptor & PTE_NO_EXECUTE && !(descriptor & PTE_TAGGED));
    REQUIRE(page_at(target_of(descriptor))->use == USE_NORMAL);
  }
}

static void check_space(const struct realm *realm, const struct space *space,
                        bool is_mapped[WATCHED]) {
  for (size_t i = 0; i < space->count; i++) {
    uint64_t descriptor = space->mappings[i].descriptor;
    uint64_t pa = target_of(descriptor);
    bool is_leaf = space->mappings[i].level == LEVELS;
    if (is_leaf)
      check_leaf(descriptor);
    else
      REQUIRE(descriptor == (pa | 3));
    if (descriptor & PTE_NORMAL)
      continue;
    const struct page *page = page_at(pa);
    REQUIRE(page->owner == realm);
    REQUIRE(page->use == (is_leaf ? USE_DATA : USE_TABLE));
    REQUIRE(!is_leaf || state_of(pa)->tag == page->tag);
    REQUIRE(!is_mapped[index_of(pa)]);
    is_mapped[index_of(pa)] = true;
  }
}

/* Outside DRAM it is the host's. Its tables are Root memory that is its own, its
 * Realm's or the pool's, and the monitor's records are closed to it. */
static void check_gpt(const struct realm *realm, int slot) {
  const uint64_t *l0 = words_at(realm->gpts[slot].l0);
  const uint64_t *host = words_at(HOST_GPT);
  REQUIRE(l0[0] == host[0] && !memcmp(l0 + 3, host + 3, DMI_L0_SIZE - 24));
  for (uint64_t pa = GIB; pa < KERNEL_END; pa += GIB) {
    uint64_t l1 = look_up(realm->gpts[slot].l0, pa).l1;
    if (!l1 || l1 == POOL_START)
      continue;
    const struct page *page = page_at(l1);
    REQUIRE(page->use == USE_GPT_TABLE && page->owner == realm);
    REQUIRE(page->gpt == slot || page->gpt == EVERY);
  }
  uint64_t record = POOL_START + below(WATCHED_START - POOL_START);
  REQUIRE(look_up(realm->gpts[slot].l0, record).gpi == DMI_GPI_NORMAL);
  REQUIRE(host_gpi(record) != DMI_GPI_NORMAL);
}

static unsigned expected_gpi(enum use use) {
  if (use == USE_ROOT || use == USE_GPT_TABLE)
    return DMI_GPI_ROOT;
  return use == USE_NORMAL ? DMI_GPI_NORMAL : DMI_GPI_REALM;
}

static uint32_t expected_gpts(size_t i, uint32_t all) {
  const struct page *page = &pages[i];
  if (watched_at(i) < KERNEL_START)
    return page->use == USE_MONITOR ? 0 : all;
  if (page->use != USE_DATA && page->use != USE_TABLE)
    return 0;
  if (page->gpt != EVERY)
    return gpt_bit(page->owner, page->gpt);
  return all & gpt_bit(page->owner, 0) * ((1U << GPTS) - 1);
}

void check_survey(const struct survey *survey) {
  bool is_mapped[WATCHED] = {false};
  uint32_t all = 0;
  for (size_t i = 0; i < REALMS; i++) {
    check_space(&realms[i], &survey->spaces[i], is_mapped);
    for (int slot = 0; slot < GPTS; slot++)
      if (realms[i].gpts[slot].page) {
        all |= gpt_bit(&realms[i], slot);
        check_gpt(&realms[i], slot);
      }
  }
  for (size_t i = 0; i < WATCHED; i++) {
    enum use use = pages[i].use;
    REQUIRE(survey->host[i] == expected_gpi(use));
    REQUIRE(survey->gpts[i] == expected_gpts(i, all));
    REQUIRE(is_mapped[i] == (use == USE_DATA || use == USE_TABLE));
  }
}
