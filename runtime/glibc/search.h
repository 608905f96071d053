/* Searches a loaded library, at start-up and when Hive is built. */
#ifndef HIVE_GLIBC_SEARCH_H
#define HIVE_GLIBC_SEARCH_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A byte of each. Whole, they could end up as constants in the code. */
enum { RDPKRU = 0xee, WRPKRU = 0xef, XRSTOR = 0xae };

/* Finds 0F 01 `last`, by its rarest byte. */
static inline const uint8_t *hive_find_pkru(const uint8_t *at,
                                            const uint8_t *end, uint8_t last) {
  for (at += 2; at < end && (at = memchr(at, last, end - at)); at++)
    if (at[-2] == 0x0f && at[-1] == 0x01)
      return at - 2;
  return NULL;
}

static inline bool hive_is_named(const struct dl_phdr_info *object,
                                 const char *prefix) {
  return !strncmp(basename(object->dlpi_name), prefix, strlen(prefix));
}

/* The linker's hash of the library's contents. Returns its size, or 0. */
static inline size_t hive_build_id(const struct dl_phdr_info *object,
                                   const uint8_t **id) {
  for (size_t i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    const ElfW(Nhdr) *note = (void *)(object->dlpi_addr + segment->p_vaddr);
    const char *name = (const char *)(note + 1);
    /* Linkers put it first in its segment. */
    if (segment->p_type == PT_NOTE &&
        segment->p_memsz >= sizeof *note + sizeof ELF_NOTE_GNU &&
        note->n_type == NT_GNU_BUILD_ID && !strcmp(name, ELF_NOTE_GNU)) {
      *id = (const uint8_t *)name + sizeof ELF_NOTE_GNU;
      return note->n_descsz;
    }
  }
  return 0;
}

/* What describe_libc.c has found in the libc.so.6 that Hive was built with: its
 * ID, and the offset of each rdpkru, ending with 0. */
extern const uint8_t __hive_known_libc_id[];
extern const size_t __hive_known_libc_id_size, __hive_known_rdpkrus[];

#endif
