#include "symbols.h"

#include "../core/abi.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *file;
static size_t file_size;

static const Elf64_Sym *symbols;
static size_t symbol_count;
static const char *strings;
static size_t strings_size;

static void map_program(void) {
  int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return;
  struct stat status;
  if (fstat(descriptor, &status) == 0) {
    size_t size = (size_t)status.st_size;
    void *mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (mapping != MAP_FAILED) {
      file = mapping;
      file_size = size;
    }
  }
  close(descriptor);
}

/* The kernel never looks at sections, so they may say anything. */
static const void *file_part(uint64_t offset, uint64_t size, size_t alignment) {
  if (!file || offset > file_size || size > file_size - offset ||
      offset % alignment)
    return NULL;
  return file + offset;
}

static void use_table(const Elf64_Shdr *table, const Elf64_Shdr *names) {
  symbols = file_part(table->sh_offset, table->sh_size, _Alignof(Elf64_Sym));
  strings = file_part(names->sh_offset, names->sh_size, 1);
  strings_size = names->sh_size;
  bool is_sound =
      symbols && strings && strings_size && !strings[strings_size - 1];
  symbol_count = is_sound ? table->sh_size / sizeof *symbols : 0;
}

void __hive_load_symbols(void) {
  static bool has_tried;
  if (has_tried)
    return;
  has_tried = true;
  map_program();
  const Elf64_Ehdr *header = file_part(0, sizeof *header, 1);
  if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
    return;
  const Elf64_Shdr *sections =
      file_part(header->e_shoff, header->e_shnum * sizeof *sections,
                _Alignof(Elf64_Shdr));
  for (size_t i = 0; sections && i < header->e_shnum; i++)
    if (sections[i].sh_type == SHT_SYMTAB &&
        sections[i].sh_link < header->e_shnum)
      use_table(&sections[i], &sections[sections[i].sh_link]);
}

/* Among aliases, "memcpy" says more than "__memcpy_fwd". */
static bool is_plainer(const char *name, const char *other) {
  return strspn(name, "_") < strspn(other, "_");
}

bool __hive_find_symbol(uintptr_t address, unsigned type,
                        struct hive_symbol *symbol) {
  bool found = false;
  for (size_t i = 0; i < symbol_count; i++) {
    const Elf64_Sym *entry = &symbols[i];
    if (ELF64_ST_TYPE(entry->st_info) != type ||
        address - hive_loaded(entry->st_value) >= entry->st_size ||
        entry->st_name >= strings_size)
      continue;
    const char *name = strings + entry->st_name;
    if (!found || is_plainer(name, symbol->name))
      *symbol = (struct hive_symbol){name, hive_loaded(entry->st_value),
                                     entry->st_size};
    found = true;
  }
  return found;
}
