/* Instances under protection keys. They share their domain's key, and a table
 * has a label for each chunk of the arena, which compiled guards compare with
 * the running instance's. An instance's label is its index, so it never waits.
 */
#include "runtime/core/instances/instances.h"
#include "lanes.h"
#include "pku.h"

#define TABLE_BITS (HIVE_ARENA_BITS - HIVE_CHUNK_BITS + 2)
_Static_assert(HIVE_LABEL_TABLES + ((HIVE_MAX_DOMAINS + 1UL) << TABLE_BITS) <=
                   HIVE_THREADS,
               "the tables do not fit");

static uint32_t *table_of(unsigned party) {
  return (uint32_t *)(HIVE_LABEL_TABLES + ((uintptr_t)party << TABLE_BITS));
}

static uint32_t *label_at(unsigned party, uintptr_t address) {
  return table_of(party) + (address - HIVE_ARENA) / HIVE_CHUNK;
}

/* Some of the pages may be there already. */
static long map_table(unsigned party, uintptr_t start, uintptr_t end) {
  size_t page = hive_state->page_size;
  start &= -page;
  end = hive_round_up(end, page);
  long error = hive_state->memory->map(start, end - start, party);
  if (error != -EEXIST)
    return error;
  for (; start < end; start += page)
    if ((error = hive_state->memory->map(start, page, party)) &&
        error != -EEXIST)
      return error;
  return 0;
}

long hive_prepare_labels(unsigned party, uintptr_t address, size_t size) {
  return map_table(party, (uintptr_t)label_at(party, address),
                   (uintptr_t)label_at(party, address + size));
}

/* A guard for memory that no instance has ever had finds no table. */
bool hive_pku_is_label(uintptr_t address, unsigned party) {
  return hive_has_instances(party) &&
         (address - (uintptr_t)table_of(party)) >> TABLE_BITS == 0;
}

long hive_pku_map_label(uintptr_t address, unsigned party) {
  return map_table(party, address, address + 1);
}

void hive_start_labels(unsigned party) {}

void hive_start_post(struct hive_post *post) {
  post->labels =
      (uintptr_t)(table_of(hive_post_party(post)) - HIVE_ARENA / HIVE_CHUNK);
}

void hive_label(unsigned party, uintptr_t address, size_t size,
                unsigned label) {
  volatile uint32_t *next = label_at(party, address);
#pragma nounroll
  for (; size >= HIVE_CHUNK; size -= HIVE_CHUNK)
    *next++ = label;
}

/* Like any call, this may change xmm0. */
void hive_wipe(unsigned party, uintptr_t address, size_t size) {
  hive_label(party, address, size, HIVE_NOBODY);
  uintptr_t end = address + size + HIVE_GAP;
  __asm__ volatile("vxorps %%xmm0, %%xmm0, %%xmm0\n"
                   "1:\n"
                   ".irp at, 0, 32, 64, 96, 128, 160, 192, 224\n"
                   "vmovaps %%ymm0, \\at(%0)\n"
                   ".endr\n"
                   "add $256, %0; cmp %1, %0; jb 1b\n"
                   "vzeroupper"
                   : "+r"(address)
                   : "r"(end)
                   : "cc", "memory");
}

unsigned hive_first_label(uint32_t index) { return index; }

unsigned hive_hold_label(struct hive_post *post, uint32_t index) {
  post->hits++;
  return index;
}

void hive_release_label(struct hive_post *post, uint32_t index) {}
void hive_lock_labels(unsigned party) {}
void hive_unlock_labels(unsigned party) {}
void hive_forget_label(unsigned party, uint32_t index) {}
void hive_reset_labels(unsigned party) {}
unsigned hive_shared_labels(unsigned party) { return 0; }

void hive_open_context(struct hive_post *post, unsigned label) {
  *label_at(hive_post_party(post), hive_in_lane(post, HIVE_LANE_CONTEXT)) =
      label;
}

void hive_close_context(struct hive_post *post) {
  hive_open_context(post, HIVE_NOBODY);
}

uintptr_t *hive_lobby_pointer(struct hive_post *post) {
  return &((struct hive_lane *)hive_in_lane(post, 0))->data_sp;
}

/* The gates have no guards. */
uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size) {
  return message;
}

bool hive_has_forked(unsigned party) {
  return !*(volatile bool *)hive_family_part(party, HIVE_FORK_SIGN);
}

void hive_notice_fork(unsigned party) {
  *(bool *)hive_family_part(party, HIVE_FORK_SIGN) = true;
}
