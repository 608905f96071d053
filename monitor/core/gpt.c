/* A Realm's GPTs.
 *
 * In one of them, its own pages and the pool's tables are Realm memory, and the
 * rest of DRAM is Normal. That closes others' pages too: a Realm access fails
 * the check, and no DTT can have a Normal mapping of a delegated page. So a GPT
 * changes only with its own pages, and each GiB takes the first of these:
 *
 *   its own L1 table   once it has had a GROUPED page there
 *   the Realm's        once that has had a COMMON page there
 *   the pool's         which all Realms share
 *   an L0 block
 */
#include "state.h"

#define L0_TABLE 3
#define L0_BLOCK(gpi) (1 | (gpi) << 4)

static uint64_t pool_l1;

void gpt_init(uint64_t l1, uint64_t tables_start) {
  for (uint64_t i = 0; i < DMI_L1_SIZE; i += PAGE)
    gpi_set_host(l1 + i, DMI_GPI_ROOT);
  platform_flush_gpts();
  for (uint64_t i = 0; i < DMI_L1_SIZE; i += PAGE)
    platform_evict(l1 + i, DMI_GPI_REALM);
  gpi_fill(l1, DMI_GPI_NORMAL);
  for (uint64_t pa = tables_start; pa < machine.pool_end; pa += PAGE)
    gpi_set(l1, pa, DMI_GPI_REALM);
  pool_l1 = l1;
}

static bool is_dram(uint64_t region) {
  return region >= machine.start >> REGION_SHIFT &&
         region <= (machine.end - 1) >> REGION_SHIFT;
}

/* The table that a GPT without its own uses, or 0 for a block. */
static uint64_t shared_l1(const struct realm *realm, uint64_t region) {
  if (realm->common.l1[region])
    return realm->common.l1[region];
  return region == pool_l1 >> REGION_SHIFT ? pool_l1 : 0;
}

static void update_l0(const struct realm *realm, const struct gpt *gpt,
                      uint64_t region) {
  uint64_t *l0 = platform_map(gpt->l0, DMI_GPI_ROOT);
  uint64_t own = gpt->own.l1[region];
  uint64_t l1 = own ? own : shared_l1(realm, region);
  publish(&l0[region], l1 ? l1 | L0_TABLE : L0_BLOCK(DMI_GPI_NORMAL));
}

static struct gpt **find_link(struct realm *realm, uint64_t number) {
  struct gpt **link = &realm->gpts[number % BUCKETS];
  while (*link && (*link)->number != number)
    link = &(*link)->next;
  return link;
}

struct gpt *gpt_find(struct realm *realm, uint64_t number) {
  return *find_link(realm, number);
}

static struct view *find_view(struct realm *realm, uint64_t number) {
  if (number == EVERY_GPT)
    return &realm->common;
  struct gpt *gpt = gpt_find(realm, number);
  return gpt ? &gpt->own : NULL;
}

/* Gives 0 if gpt_grant has the table that it needs. */
int64_t gpt_prepare(struct realm *realm, uint32_t number, uint64_t pa) {
  const struct view *view = find_view(realm, number);
  uint64_t region = pa >> REGION_SHIFT;
  INVARIANT(view);
  if (view->l1[region])
    return 0;
  return DMI_EVENT(DMI_NEED_L1, (uint64_t)number * MAX_REGIONS + region);
}

static void set(struct realm *realm, uint32_t number, uint64_t pa,
                unsigned gpi) {
  const struct view *view = find_view(realm, number);
  uint64_t region = pa >> REGION_SHIFT;
  INVARIANT(view && view->l1[region]);
  gpi_set(view->l1[region], pa, gpi);
  if (number != EVERY_GPT)
    return;
  for (struct gpt *gpt = realm->all_gpts; gpt; gpt = gpt->next_in_realm)
    if (gpt->own.l1[region])
      gpi_set(gpt->own.l1[region], pa, gpi);
}

/* Needs no flush: a core that has cached the old GPI faults, and runs again. */
void gpt_grant(struct realm *realm, uint32_t number, uint64_t pa) {
  granule_at(pa)->gpt = number;
  set(realm, number, pa, DMI_GPI_REALM);
}

void gpt_revoke(struct realm *realm, uint64_t pa) {
  uint32_t number = granule_at(pa)->gpt;
  set(realm, number, pa, DMI_GPI_NORMAL);
  if (number == EVERY_GPT ? realm->running : gpt_find(realm, number)->running)
    realm->stale_gpt = true;
}

int64_t gpt_create(struct realm *realm, uint64_t *x) {
  uint64_t number = x[2], pa = x[3], l0 = x[4];
  if (number >= EVERY_GPT)
    return -DMI_EINVAL;
  struct gpt **link = find_link(realm, number);
  if (*link)
    return -DMI_EEXIST;
  if (!granules_are(pa, PAGE, GRANULE_DELEGATED) ||
      !granules_are(l0, DMI_L0_SIZE, GRANULE_ROOT))
    return -DMI_EPERM;

  struct gpt *gpt = *link = granule_claim(pa, GRANULE_GPT, realm, 0);
  gpt->pa = pa;
  gpt->l0 = l0;
  gpt->number = number;
  if ((gpt->next_in_realm = realm->all_gpts))
    gpt->next_in_realm->link_in_realm = &gpt->next_in_realm;
  gpt->link_in_realm = &realm->all_gpts;
  realm->all_gpts = gpt;

  /* Outside DRAM it is the host's GPT, so the firmware keeps its own memory. */
  granules_mark(l0, DMI_L0_SIZE, GRANULE_GPT_TABLE, realm);
  copy_words(platform_map(l0, DMI_GPI_ROOT),
             platform_map(machine.host_gpt, DMI_GPI_ROOT),
             DMI_L0_SIZE / sizeof(uint64_t));
  for (uint64_t region = 0; region < MAX_REGIONS; region++)
    if (is_dram(region))
      update_l0(realm, gpt, region);
  realm->usage.gpts++;
  realm->usage.gpt_bytes += PAGE + DMI_L0_SIZE;
  return 0;
}

int64_t gpt_extend(struct realm *realm, uint64_t *x) {
  uint64_t number = x[2] / MAX_REGIONS, region = x[2] % MAX_REGIONS, l1 = x[3];
  struct view *view = find_view(realm, number);
  if (!view || !is_dram(region))
    return -DMI_EINVAL;
  if (view->l1[region])
    return -DMI_EEXIST;
  if (!granules_are(l1, DMI_L1_SIZE, GRANULE_ROOT))
    return -DMI_EPERM;

  granules_mark(l1, DMI_L1_SIZE, GRANULE_GPT_TABLE, realm);
  uint64_t shared = shared_l1(realm, region);
  if (shared)
    copy_words(platform_map(l1, DMI_GPI_ROOT),
               platform_map(shared, DMI_GPI_ROOT),
               DMI_L1_SIZE / sizeof(uint64_t));
  else
    gpi_fill(l1, DMI_GPI_NORMAL);
  view->l1[region] = l1;
  for (struct gpt *gpt = realm->all_gpts; gpt; gpt = gpt->next_in_realm)
    if (view == &realm->common || view == &gpt->own)
      update_l0(realm, gpt, region);
  realm->usage.gpt_bytes += DMI_L1_SIZE;
  return 0;
}

void gpt_drop_view(struct realm *realm, struct view *view) {
  for (unsigned region = 0; region < MAX_REGIONS; region++)
    if (view->l1[region]) {
      granules_mark(view->l1[region], DMI_L1_SIZE, GRANULE_ROOT, NULL);
      realm->usage.gpt_bytes -= DMI_L1_SIZE;
    }
}

int64_t gpt_destroy(struct realm *realm, uint64_t *x) {
  struct gpt **link = find_link(realm, x[2]), *gpt = *link;
  if (!gpt)
    return -DMI_EINVAL;
  if (realm->state != REALM_ABORTED || realm->dtt)
    return -DMI_EBUSY;
  INVARIANT(!gpt->running);

  *link = gpt->next;
  if ((*gpt->link_in_realm = gpt->next_in_realm))
    gpt->next_in_realm->link_in_realm = gpt->link_in_realm;
  gpt_drop_view(realm, &gpt->own);
  granules_mark(gpt->l0, DMI_L0_SIZE, GRANULE_ROOT, NULL);
  granule_release(realm, gpt->pa);
  realm->usage.gpts--;
  realm->usage.gpt_bytes -= PAGE + DMI_L0_SIZE;
  return 0;
}
