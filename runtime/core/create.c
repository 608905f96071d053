/* Start-up: the trusted half's own memory, and the domains' variables. */
#include "recovery/recovery.h"
#include "survey.h"

#define SIGNAL_PATH_STACK_SIZE 0x2000

static long adopt(struct hive_range range, bool keep, unsigned party) {
  size_t size = range.end - range.start;
  if (!size)
    return 0;
  struct hive_range *all = &hive_state->variables;
  if (!all->end || hive_loaded(range.start) < all->start)
    all->start = hive_loaded(range.start);
  if (hive_loaded(range.end) > all->end)
    all->end = hive_loaded(range.end);
  return hive_state->memory->replace(hive_loaded(range.start), size,
                                     keep ? size : 0, party);
}

long hive_map_runtime(const struct hive_memory *memory, size_t page_size) {
  long error = memory->check_thread();
  if (!error)
    error = memory->map(HIVE_THREADS, page_size, HIVE_TRUSTED_PARTY);
  if (!error)
    error =
        memory->map(HIVE_THREADS + HIVE_CONTROL_TOP - HIVE_REQUEST_STACK_SIZE,
                    HIVE_REQUEST_STACK_SIZE, HIVE_TRUSTED_PARTY);
  return error;
}

long hive_create_domains(const struct hive_memory *memory,
                         const struct hive_gates *gates, size_t page_size,
                         size_t signal_frame_size) {
  if (hive_state->memory)
    return -EEXIST;
  hive_state->memory = memory;
  hive_state->gates = gates;
  hive_state->page_size = page_size;
  hive_state->signal_stack_size =
      hive_round_up(signal_frame_size + SIGNAL_PATH_STACK_SIZE, page_size);
  hive_survey_machine(&hive_state->machine);

  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    long error = hive_has_instances(party)
                     ? hive_open_family(party)
                     : adopt(hive_domain(party)->data, true, party);
    if (error || (error = adopt(hive_domain(party)->bss, false, party)))
      return error;
    if (hive_may_discard() && !hive_has_instances(party) &&
        (error = hive_save_initial_values(party)))
      return error;
  }

  hive_state->doors = hive_loaded(__hive_image.doors.start);
  hive_state->door_count =
      (__hive_image.doors.end - __hive_image.doors.start) >> HIVE_DOOR_SHIFT;
  if (hive_is_survey())
    __hive_survey_start();
  return 0;
}
