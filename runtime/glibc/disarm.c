/* Removes the instructions with which glibc could change a thread's rights:
 * the wrpkru of pkey_set, and the xrstor of each trampoline in the loader.
 *
 * This is for the shared libraries. What a static program takes from libc.a is
 * changed by the link step, and is then scanned with the rest. */
#include "disarm.h"

#include "patch.h"
#include "runtime/core/report.h"
#include "runtime/host/interpose.h"
#include "search.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>

/* How far pkey_set's wrpkru can be from its rdpkru. */
#define PKEY_SET_SIZE 128

void __hive_xrstor(void);

static const char cannot_patch[] =
    "cannot replace glibc's wrpkru and xrstor; a security policy such as "
    "MemoryDenyWriteExecute forbids new code, or memory is exhausted";

/* A wrpkru with no rdpkru before it is a chance part of other instructions. */
static bool disarm_after(const uint8_t *rdpkru, const uint8_t *end) {
  static const uint8_t trap[] = {0x0f, 0x0b, 0xcc}; /* ud2; int3 */
  const uint8_t *wrpkru = hive_find_pkru(
      rdpkru, end - rdpkru < PKEY_SET_SIZE ? end : rdpkru + PKEY_SET_SIZE,
      WRPKRU);
  return !wrpkru || __hive_patch(wrpkru, trap, sizeof trap);
}

static bool is_known_libc(const struct dl_phdr_info *object) {
  const uint8_t *id = NULL;
  size_t size = hive_build_id(object, &id);
  return size && size == __hive_known_libc_id_size &&
         !memcmp(id, __hive_known_libc_id, size);
}

static const char *disarm_libc(const struct dl_phdr_info *object,
                               const uint8_t *start, const uint8_t *end) {
  if (is_known_libc(object)) {
    for (const size_t *offset = __hive_known_rdpkrus; *offset; offset++) {
      const uint8_t *at = (const uint8_t *)(object->dlpi_addr + *offset);
      if (at >= start && at < end && !disarm_after(at, end))
        return cannot_patch;
    }
    return NULL;
  }
  for (const uint8_t *at = start; (at = hive_find_pkru(at, end, RDPKRU)); at++)
    if (!disarm_after(at, end))
      return cannot_patch;
  return NULL;
}

static bool is_xrstor(const uint8_t *at) {
  return at[0] == 0x0f && at[1] == XRSTOR && (at[2] >> 3 & 7) == 5 &&
         at[2] >> 6 != 3;
}

static const char *disarm_loader(const uint8_t *start, const uint8_t *end) {
  for (const uint8_t *next = start + 1;
       (next = memchr(next, XRSTOR, end - 1 - next)); next++) {
    const uint8_t *at = next - 1;
    if (!is_xrstor(at))
      continue;
    /* xor %edx, %edx; xrstor 0x40(%rsp) */
    if (at - start < 2 || end - at < HIVE_CALL_SIZE || at[-2] != 0x31 ||
        at[-1] != 0xd2 || at[2] != 0x6c || at[3] != 0x24 || at[4] != 0x40)
      return "this glibc's loader has an xrstor that Hive does not know";
    if (!__hive_patch_call(at, __hive_xrstor))
      return cannot_patch;
  }
  return NULL;
}

struct progress {
  bool has_libc, has_loader;
  const char *problem;
};

/* glibc holds a lock meanwhile. */
static int disarm_object(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  struct progress *progress = data;
  bool is_libc = hive_is_named(object, "libc.so.");
  /* The loader's name is however the program was started. */
  bool is_loader = hive_is_named(object, "ld-linux-x86-64.so.") ||
                   (object->dlpi_addr && *object->dlpi_name &&
                    object->dlpi_addr == _r_debug.r_ldbase);
  if (!is_libc && !is_loader)
    return 0;
  progress->has_libc |= is_libc;
  progress->has_loader |= is_loader;
  for (size_t i = 0; i < object->dlpi_phnum && !progress->problem; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    const uint8_t *start = (uint8_t *)(object->dlpi_addr + segment->p_vaddr);
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
      progress->problem =
          is_libc ? disarm_libc(object, start, start + segment->p_memsz)
                  : disarm_loader(start, start + segment->p_memsz);
  }
  return progress->problem != NULL;
}

const char *__hive_disarm_glibc(void) {
  struct progress progress = {0};
  dl_iterate_phdr(disarm_object, &progress);
#ifndef HIVE_STATIC
  if (!progress.problem && !(progress.has_libc && progress.has_loader))
    return "cannot find glibc's libc.so.6 and loader among the libraries";
#endif
  return progress.problem;
}

#ifdef HIVE_STATIC
/* When a static program loads a library, for dlopen, iconv or a name service,
 * that brings the shared libc and loader with it. */
void *_dl_open(const char *file, int mode, const void *caller, long namespace,
               int argc, char **argv, char **environment);

static void *open_and_disarm(const char *file, int mode, const void *caller,
                             long namespace, int argc, char **argv,
                             char **environment) {
  void *library = HIVE_REAL(_dl_open)(file, mode, caller, namespace, argc, argv,
                                      environment);
  int saved_errno = errno;
  const char *problem = __hive_disarm_glibc();
  if (problem)
    hive_report_error("start-up-failed", problem);
  errno = saved_errno;
  return library;
}
HIVE_INTERPOSE(_dl_open, open_and_disarm);
#endif

/* Every key is Hive's. */
static int refuse_pkey_set(int key, unsigned rights) {
  (void)key;
  (void)rights;
  errno = EPERM;
  return -1;
}
HIVE_INTERPOSE(pkey_set, refuse_pkey_set);
