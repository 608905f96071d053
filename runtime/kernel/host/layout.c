/* Finds what the filter is to guard, and whose calls it is to judge. */
#include "defences.h"
#include "runtime/kernel/linux.h"

#include <sys/auxv.h>

struct search {
  size_t page_size;
  struct dl_phdr_info program;
  struct hive_range libraries;
};

static void include(struct hive_range *all, struct hive_range part) {
  if (!all->end || part.start < all->start)
    all->start = part.start;
  if (part.end > all->end)
    all->end = part.end;
}

static struct hive_range pages_of(const struct dl_phdr_info *object,
                                  const ElfW(Phdr) * segment, size_t page) {
  uintptr_t start = object->dlpi_addr + segment->p_vaddr;
  return (struct hive_range){start & -page,
                             (start + segment->p_memsz + page - 1) & -page};
}

/* From the first loaded segment whose `flag` is as wanted, to the last. */
static void include_segments(struct hive_range *all,
                             const struct dl_phdr_info *object, unsigned flag,
                             bool is_wanted, size_t page) {
  for (size_t i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type == PT_LOAD && !!(segment->p_flags & flag) == is_wanted)
      include(all, pages_of(object, segment, page));
  }
}

/* The program is first. The vDSO can be far from the libraries. */
static int visit(struct dl_phdr_info *object, size_t size, void *data) {
  struct search *search = data;
  if (!search->program.dlpi_phdr)
    search->program = (struct dl_phdr_info){.dlpi_addr = object->dlpi_addr,
                                            .dlpi_phdr = object->dlpi_phdr,
                                            .dlpi_phnum = object->dlpi_phnum};
  else if (((uintptr_t)object->dlpi_phdr & -search->page_size) !=
           getauxval(AT_SYSINFO_EHDR))
    include_segments(&search->libraries, object, PF_X, true, search->page_size);
  return 0;
}

static struct search find_objects(size_t page_size) {
  struct search search = {.page_size = page_size};
  dl_iterate_phdr(visit, &search);
  return search;
}

/* A table that lies among the host's variables goes with the private ones. */
static void include_table(struct hive_layout *layout, struct hive_range table,
                          size_t page) {
  table = hive_loaded_range(table);
  table =
      (struct hive_range){table.start & -page, (table.end + page - 1) & -page};
#ifdef __x86_64__
  include(&layout->variables, table);
#else
  include(&layout->constants, table);
#endif
}

struct hive_layout __hive_find_layout(size_t page_size) {
  struct search search = find_objects(page_size);
  const struct dl_phdr_info *program = &search.program;
  struct hive_layout layout = {.libraries = search.libraries};
  include_segments(&layout.program, program, PF_X, true, page_size);
#ifdef __aarch64__
  /* Domains make no system calls, and other programs are linked where the
   * windows are. */
  layout.program.end = __hive_image.trusted.end;
#endif
  include_segments(&layout.constants, program, PF_W, false, page_size);
  for (size_t i = 0; i < program->dlpi_phnum; i++)
    if (program->dlpi_phdr[i].p_type == PT_GNU_RELRO)
      include(&layout.constants,
              pages_of(program, &program->dlpi_phdr[i], page_size));
  include_table(&layout, __hive_image.doors, page_size);
  include_table(&layout, __hive_image.routes, page_size);
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    include(&layout.variables, hive_loaded_range(hive_domain(party)->data));
    include(&layout.variables, hive_loaded_range(hive_domain(party)->bss));
  }
  return layout;
}

/* From Linux 6.10 this holds against any caller, and with no filter. Variables
 * cannot be sealed, since trusted code may have to replace their pages. */
void __hive_seal_constants(size_t page_size) {
  struct dl_phdr_info program = find_objects(page_size).program;
  for (size_t i = 0; i < program.dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &program.dlpi_phdr[i];
    struct hive_range pages = pages_of(&program, segment, page_size);
    if (segment->p_type == PT_GNU_RELRO ||
        (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W)))
      hive_trusted_syscall(LINUX_MSEAL, pages.start, pages.end - pages.start, 0,
                           0, 0);
  }
}
