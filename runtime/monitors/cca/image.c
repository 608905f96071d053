/* The parts of the program that a Realm has its own copy of. */
#include "cca.h"
#include "runtime/core/instances/abi.h"

#include <string.h>
#include <sys/mman.h>

_Static_assert(3 + 2 * HIVE_MAX_DOMAINS <= HIVE_MAX_SEGMENTS, "too many");

static void add(struct hive_realm_image *image, struct hive_range range,
                uint64_t kind) {
  if (range.start != range.end)
    image->segments[image->segment_count++] = (struct hive_realm_segment){
        range.start, (range.end + HIVE_REALM_PAGE - 1) & -HIVE_REALM_PAGE,
        kind};
}

/* The program's first segment has every constant and table of addresses. */
static struct hive_range constants(void) {
  const Elf64_Phdr *segment = hive_find_segment(PT_LOAD);
  return (struct hive_range){segment->p_vaddr,
                             segment->p_vaddr + segment->p_memsz};
}

void hive_cca_describe(struct hive_realm_image *image) {
  *image = (struct hive_realm_image){.version = HIVE_DEVICE_VERSION};
  memcpy(image->entries, hive_cca_entries, sizeof image->entries);
  add(image, constants(), HIVE_SEGMENT_CONSTANTS);
  add(image, __hive_image.trusted, HIVE_SEGMENT_TRUSTED);
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    add(image, hive_domain(party)->code, HIVE_SEGMENT_CODE);
  add(image, __hive_image.routes, HIVE_SEGMENT_CONSTANTS);
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    add(image, hive_domain(party)->data,
        hive_has_instances(party) ? HIVE_SEGMENT_CONSTANTS
                                  : HIVE_SEGMENT_VARIABLES);
}

static bool protect(struct hive_range range, int protection) {
  return range.start == range.end ||
         !mprotect((void *)range.start, range.end - range.start, protection);
}

bool hive_cca_protect_variables(int protection) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (!hive_has_instances(party) &&
        !(protect(hive_domain(party)->data, protection) &&
          protect(hive_domain(party)->bss, protection)))
      return false;
  return true;
}
