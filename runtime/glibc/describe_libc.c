/* describe_libc OUTPUT: writes the C file that defines search.h's variables.
 *
 * The build runs this. Searching all of libc would take a seventh of a small
 * program's time, and leave each of its pages mapped. */
#include "search.h"

#include <stdio.h>

static void list_rdpkrus(FILE *output, const struct dl_phdr_info *object,
                         const ElfW(Phdr) * segment) {
  const uint8_t *at = (const uint8_t *)(object->dlpi_addr + segment->p_vaddr),
                *end = at + segment->p_memsz;
  for (; (at = hive_find_pkru(at, end, RDPKRU)); at++)
    fprintf(output, "%#lx, ", (uintptr_t)at - object->dlpi_addr);
}

static int describe(struct dl_phdr_info *object, size_t size, void *output) {
  if (!hive_is_named(object, "libc.so."))
    return 0;
  const uint8_t *id = NULL;
  size_t id_size = hive_build_id(object, &id);
  fputs("const unsigned char __hive_known_libc_id[] = {", output);
  for (size_t i = 0; i < id_size; i++)
    fprintf(output, "%#x, ", id[i]);
  fprintf(output, "0};\nconst unsigned long __hive_known_libc_id_size = %zu;\n",
          id_size);
  fputs("const unsigned long __hive_known_rdpkrus[] = {", output);
  for (size_t i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == PT_LOAD &&
        object->dlpi_phdr[i].p_flags & PF_X)
      list_rdpkrus(output, object, &object->dlpi_phdr[i]);
  fputs("0};\n", output);
  return 1;
}

int main(int argc, char **argv) {
  FILE *output = argc == 2 ? fopen(argv[1], "w") : NULL;
  if (output && dl_iterate_phdr(describe, output) && !fclose(output))
    return 0;
  fputs("describe_libc: cannot find libc.so.6, or write the output\n", stderr);
  return 1;
}
