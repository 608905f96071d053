/* The one place that knows how the monitor keeps its records. */
#include "../../monitor/core/state.h"

extern uint8_t *memory;

uint64_t fake_top_table(uint64_t realm) {
  uint64_t descriptor = ((const struct realm *)(memory + realm))->dtt;
  return descriptor & 1 ? descriptor & -PAGE : 0;
}

bool fake_is_common(uint64_t pa) { return granule_at(pa)->gpt == EVERY_GPT; }
