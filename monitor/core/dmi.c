/* The kernel's calls, and the start and end of a Realm. */
#include "state.h"

static int64_t realm_create(uint64_t pa) {
  if (!granules_are(pa, PAGE, GRANULE_DELEGATED))
    return -DMI_EPERM;
  struct realm *realm = granule_claim(pa, GRANULE_REALM, NULL, 0);
  realm->pa = pa;
  granules_mark(pa, PAGE, GRANULE_REALM, realm);
  platform_hash_begin(&realm->hash);
  return 0;
}

static int64_t realm_query(struct realm *realm, uint64_t *x) {
  copy_words(&x[1], &realm->usage, sizeof realm->usage / sizeof *x);
  return 0;
}

static int64_t realm_abort(struct realm *realm, uint64_t *x) {
  (void)x;
  realm->state = REALM_ABORTED;
  return 0;
}

static int64_t realm_destroy(struct realm *realm, uint64_t *x) {
  (void)x;
  if (realm->state != REALM_ABORTED || realm->dtt || realm->all_gpts ||
      realm->thread_count || realm->released)
    return -DMI_EBUSY;
  gpt_drop_view(realm, &realm->common);
  INVARIANT(!realm->usage.private_pages && !realm->usage.table_pages &&
            !realm->usage.gpt_bytes);
  granules_mark(realm->pa, PAGE, GRANULE_DELEGATED, NULL);
  return 0;
}

/* The calls that have a Realm in x1. A handler reads its arguments from `x`
 * before it writes results there. */
static const struct {
  int64_t (*handler)(struct realm *realm, uint64_t *x);
  bool after_abort;
} calls[DMI_CALLS] = {
    [DMI_SD_SEAL] = {image_seal, false},
    [DMI_SD_ENTER] = {thread_enter, false},
    [DMI_SD_RESUME] = {thread_resume, false},
    [DMI_SD_RECLAIM] = {granule_reclaim, true},
    [DMI_SD_QUERY] = {realm_query, true},
    [DMI_SD_ABORT] = {realm_abort, true},
    [DMI_SD_DESTROY] = {realm_destroy, true},
    [DMI_THREAD_CREATE] = {thread_create, false},
    [DMI_THREAD_DESTROY] = {thread_destroy, true},
    [DMI_DTT_CREATE] = {dtt_create, false},
    [DMI_DTT_DESTROY] = {dtt_destroy, true},
    [DMI_DTT_MAP] = {image_map, false},
    [DMI_DTT_MAP_UNKNOWN] = {dtt_map_unknown, false},
    [DMI_DTT_MAP_UNPROTECTED] = {dtt_map_unprotected, false},
    [DMI_DTT_UNMAP] = {dtt_unmap, true},
    [DMI_GPT_CREATE] = {gpt_create, false},
    [DMI_GPT_EXTEND] = {gpt_extend, false},
    [DMI_GPT_DESTROY] = {gpt_destroy, true},
};

static int64_t dispatch(uint64_t *x) {
  uint32_t call = (uint32_t)x[0] - DMI_BASE;
  switch (call) {
  case DMI_VERSION:
    x[1] = DMI_REVISION;
    x[2] = machine.start;
    x[3] = machine.end;
    return 0;
  case DMI_GRANULE_SET:
    return granule_set(x[1], &x[2]);
  case DMI_SD_CREATE:
    return realm_create(x[1]);
  }
  if (call >= DMI_CALLS || !granules_are(x[1], PAGE, GRANULE_REALM))
    return -DMI_EINVAL;
  struct realm *realm = platform_map(x[1], DMI_GPI_REALM);
  if (realm->state == REALM_ABORTED && !calls[call].after_abort)
    return -DMI_EIO;
  return calls[call].handler(realm, x);
}

void monitor_call(uint64_t x[DMI_REGISTERS]) {
  platform_lock();
  x[0] = dispatch(x);
  platform_unlock();
}
