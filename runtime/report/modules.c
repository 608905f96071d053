#include "modules.h"

#include <link.h>
#include <sys/auxv.h>

struct search {
  uintptr_t address;
  struct hive_module found;
};

static int consider(struct dl_phdr_info *file, size_t size, void *data) {
  struct search *search = data;
  struct hive_module module = {.bias = file->dlpi_addr};
  for (unsigned i = 0; i < file->dlpi_phnum; i++) {
    const Elf64_Phdr *segment = &file->dlpi_phdr[i];
    uintptr_t start = module.bias + segment->p_vaddr;
    if (segment->p_type == PT_GNU_EH_FRAME)
      module.unwind = (struct hive_range){start, start + segment->p_memsz};
    if (segment->p_type == PT_LOAD &&
        search->address - start < segment->p_memsz)
      module.path = (uintptr_t)file->dlpi_phdr == getauxval(AT_PHDR)
                        ? ""
                        : file->dlpi_name;
  }
  if (module.path)
    search->found = module;
  return module.path != NULL;
}

struct hive_module __hive_find_module(uintptr_t address) {
  struct search search = {.address = address};
  dl_iterate_phdr(consider, &search);
  return search.found;
}
