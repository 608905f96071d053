#include "modules.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

/* glibc's dl_iterate_phdr takes a lock, which the child of a fork may find held
 * for ever. From 2.35 it has a way that takes none. */
#ifdef DLFO_EH_SEGMENT_TYPE
struct hive_module __hive_find_module(uintptr_t address) {
  struct dl_find_object file;
  if (_dl_find_object((void *)address, &file) != 0)
    return (struct hive_module){0};
  uintptr_t tables = (uintptr_t)file.dlfo_eh_frame;
  return (struct hive_module){file.dlfo_link_map->l_name,
                              file.dlfo_link_map->l_addr,
                              {tables, tables ? UINTPTR_MAX : 0}};
}
#else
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
#endif
