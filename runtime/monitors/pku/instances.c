/* The tables of labels, as far as requests deal with them. */
#include "runtime/core/instances/instances.h"
#include "pku.h"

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
  return map_table(party, (uintptr_t)hive_label_at(party, address),
                   (uintptr_t)hive_label_at(party, address + size));
}

/* A guard for memory that no instance has ever had finds no table. */
bool hive_pku_is_label(uintptr_t address, unsigned party) {
  return hive_has_instances(party) &&
         (address - (uintptr_t)hive_label_table(party)) >> HIVE_TABLE_BITS == 0;
}

long hive_pku_map_label(uintptr_t address, unsigned party) {
  return map_table(party, address, address + 1);
}

void hive_start_labels(unsigned party) {}

void hive_start_post(struct hive_post *post) {
  post->labels = (uintptr_t)(hive_label_table(hive_post_party(post)) -
                             HIVE_ARENA / HIVE_CHUNK);
}

unsigned hive_first_label(unsigned party, uint32_t index) { return index; }

void hive_forget_label(unsigned party, uint32_t index) {}
void hive_reset_labels(unsigned party) {}
unsigned hive_shared_labels(unsigned party) { return 0; }

void hive_notice_fork(unsigned party) {
  *(bool *)hive_family_part(party, HIVE_FORK_SIGN) = true;
}
