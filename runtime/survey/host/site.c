#include "site.h"

#include "runtime/report/frames.h"
#include "runtime/report/modules.h"
#include "runtime/report/options.h"
#include "runtime/report/stack.h"
#include "runtime/report/symbolizer.h"
#include "runtime/report/symbols.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

#define CACHE_SIZE 4093

/* From the link: libc's code in the program, for each party. */
extern const struct hive_range __hive_libcs[]
    __attribute__((visibility("hidden")));

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_libc(uintptr_t pc) {
  for (unsigned party = 0; party <= __hive_image.domain_count; party++)
    if (hive_in_image(__hive_libcs[party], pc))
      return true;
  static const char *const libraries[] = {"libc.so", "libm.so", "libstdc++.so",
                                          "ld-linux", "linux-vdso"};
  const char *path = __hive_find_module(pc).path;
  const char *slash = path ? strrchr(path, '/') : NULL;
  for (size_t i = 0; path && i < sizeof libraries / sizeof *libraries; i++)
    if (starts_with(slash ? slash + 1 : path, libraries[i]))
      return true;
  return false;
}

const char *__hive_function_at(uintptr_t pc) {
  struct hive_symbol symbol;
  return __hive_find_symbol(pc, STT_FUNC, &symbol) ? symbol.name : NULL;
}

/* This is asked at every violation, and the symbol table is not sorted. */
static bool is_programs(uintptr_t pc) {
  static struct answer {
    uintptr_t pc;
    bool is_programs;
  } cache[CACHE_SIZE];
  struct answer *answer = &cache[pc % CACHE_SIZE];
  if (answer->pc != pc)
    *answer = (struct answer){
        pc, !is_libc(pc) && !__hive_is_plumbing(__hive_function_at(pc))};
  return answer->is_programs;
}

uintptr_t __hive_find_site(const struct hive_fault *fault) {
  bool is_call = fault->kind == HIVE_TRAP_PRIVATE_CALL;
  uintptr_t pc = fault->frames[0] ? fault->frames[0] : fault->host_stacks[0].pc;
  if (!is_call && is_programs(pc))
    return pc;
  uintptr_t sites[HIVE_MAX_FRAMES];
  unsigned depth = __hive_list_frames(fault, sites);
  for (unsigned i = 1; i < depth; i++)
    if (is_programs(sites[i]))
      return sites[i];
  return pc;
}

static void keep(char *to, size_t size, const char *text) {
  size_t length = text ? strlen(text) : 0;
  /* The end of a long path has the line. */
  (void)snprintf(to, size, "%s",
                 length ? text + (length < size ? 0 : length - size + 1) : "");
}

void __hive_find_place(uintptr_t site, struct hive_place *place) {
  *place = (struct hive_place){.site = site};
  keep(place->function, sizeof place->function, __hive_function_at(site));
  if (!__hive_options.symbolize)
    return;

  __hive_run_symbolizer(&site, 1);
  struct hive_source source;
  /* Look past the inline functions of libc's headers too. */
  do
    source = __hive_next_source();
  while (source.is_inlined && __hive_is_system_place(source.place));
  keep(place->source, sizeof place->source, source.place);
  if (source.is_inlined)
    keep(place->function, sizeof place->function, source.function);
}

bool __hive_is_same_place(const struct hive_place *a,
                          const struct hive_place *b) {
  return *a->source ? strcmp(a->source, b->source) == 0 : a->site == b->site;
}
