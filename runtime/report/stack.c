#include "stack.h"

#include "frames.h"
#include "modules.h"
#include "options.h"
#include "output.h"
#include "symbolizer.h"
#include "symbols.h"

#include <elf.h>
#include <errno.h>
#include <string.h>

static struct hive_source culprit;

static unsigned party_of_code(uintptr_t pc) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_in_image(hive_domain(party)->code, pc))
      return party;
  return hive_in_image(__hive_image.trusted, pc) ? HIVE_TRUSTED_PARTY
                                                 : HIVE_HOST_PARTY;
}

void __hive_print_party(unsigned party) {
  if (party == HIVE_HOST_PARTY)
    __hive_print("the host");
  else if (party > __hive_image.domain_count)
    __hive_print("the runtime");
  else
    __hive_print("domain %s",
                 (const char *)hive_loaded(hive_domain(party)->name));
}

void __hive_print_name(const char *name) {
  const char *infix = strstr(name, HIVE_DOMAIN_INFIX);
  if (!infix) {
    __hive_print("%s", name);
    return;
  }
  const char *rest = strchrnul(infix + strlen(HIVE_DOMAIN_INFIX), '.');
  __hive_print("%.*s%s", (int)(infix - name), name, rest);
}

/* What a symbolizer needs later, if that is not the address itself. */
static void print_offset(uintptr_t pc) {
  struct hive_module module = __hive_find_module(pc);
  if (module.bias)
    __hive_print(" (%s+0x%lx)",
                 *module.path ? module.path : program_invocation_short_name,
                 pc - module.bias);
}

static void print_frame(unsigned number, uintptr_t pc, unsigned party,
                        struct hive_source source) {
  __hive_print("    #%u 0x%lx", number, pc);
  if (source.function) {
    __hive_print(" in ");
    __hive_print_name(source.function);
  }
  if (source.place)
    __hive_print(" %s", source.place);
  else
    print_offset(pc);
  if (party != HIVE_HOST_PARTY) {
    __hive_print(" (");
    __hive_print_party(party);
    __hive_print(")");
  }
  __hive_print("\n");
}

bool __hive_is_plumbing(const char *name) {
  return name && (strstr(name, "__hive_") || strstr(name, ".out."));
}

bool __hive_is_system_place(const char *place) {
  return place && strstr(place, "/usr/include/") == place;
}

/* The first frame with a source line, which skips memcpy and libc's start-up.
 * libc's lines, there if its debug package is installed, do not count. */
static void consider_culprit(uintptr_t pc, struct hive_source source) {
  const char *file = __hive_find_module(pc).path;
  if ((file && strstr(file, "/libc.so")) ||
      __hive_is_system_place(source.place))
    source.place = NULL;
  if (!culprit.place && (source.place || !culprit.function))
    culprit = source;
}

void __hive_print_stack(const struct hive_fault *fault) {
  uintptr_t sites[HIVE_MAX_FRAMES];
  unsigned depth = __hive_list_frames(fault, sites);
  if (__hive_options.symbolize)
    __hive_run_symbolizer(sites, depth);

  culprit = (struct hive_source){0};
  unsigned number = 0;
  for (unsigned i = 0; i < depth; i++) {
    struct hive_source source;
    do {
      source = __hive_next_source();
      struct hive_symbol symbol;
      if (!source.is_inlined && __hive_find_symbol(sites[i], STT_FUNC, &symbol))
        source.function = symbol.name;
      if (i && __hive_is_plumbing(source.function))
        continue;
      print_frame(number++, sites[i], party_of_code(sites[i]), source);
      if (!__hive_is_plumbing(source.function) || depth == 1)
        consider_culprit(sites[i], source);
    } while (source.is_inlined);
  }
  if (depth == HIVE_MAX_FRAMES)
    __hive_print("    ...\n");
}

void __hive_print_culprit(void) {
  if (culprit.place)
    __hive_print(" %s", culprit.place);
  if (culprit.function) {
    __hive_print(" in ");
    __hive_print_name(culprit.function);
  }
}
