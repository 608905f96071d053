#include "frames.h"

#include "modules.h"

struct list {
  uintptr_t *sites;
  unsigned count;
};

/* A return address can belong to the next line, or the next function. */
static void add(struct list *list, uintptr_t pc, bool is_return) {
  if (list->count < HIVE_MAX_FRAMES)
    list->sites[list->count++] = pc - (is_return ? HIVE_CALL_DISTANCE : 0);
}

/* The stack may be corrupt, and a fault here would end the report. */
static bool read_stack(uintptr_t address, uintptr_t *word) {
  if (address >> 48 || (address - HIVE_ARENA) >> HIVE_ARENA_BITS == 0)
    return false;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_in_image(hive_domain(party)->data, address) ||
        hive_in_image(hive_domain(party)->bss, address))
      return false;
  return hive_try_read(address, word);
}

static void add_host_frames(struct list *list, struct hive_frame frame) {
  for (unsigned i = 0; i < HIVE_MAX_FRAMES; i++) {
    bool in_gate = hive_in_image(__hive_image.trusted, frame.pc);
    if (in_gate && frame.is_return)
      return;
    if (frame.pc && !in_gate)
      add(list, frame.pc, frame.is_return);
    struct hive_module module = __hive_find_module(frame.pc - frame.is_return);
    if (!hive_unwind_or_guess(&frame, module.unwind, read_stack))
      return;
  }
}

unsigned __hive_list_frames(const struct hive_fault *fault,
                            uintptr_t sites[HIVE_MAX_FRAMES]) {
  struct list list = {sites, 0};
  unsigned stacks = 0;
  for (unsigned i = 0; i < fault->depth && i < HIVE_MAX_FRAMES; i++) {
    if (fault->frames[i])
      add(&list, fault->frames[i], i != 0);
    else if (stacks < HIVE_MAX_HOST_STACKS)
      add_host_frames(&list, fault->host_stacks[stacks++]);
  }
  return list.count;
}
