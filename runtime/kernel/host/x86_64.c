/* The defences' host half on x86-64. */
#include "defences.h"
#include "runtime/arch/x86_64/signal_frame.h"
#include "runtime/core/report.h"
#include "runtime/host/host.h"

#include <cpuid.h>
#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#define XSAVE_LEAF 0xd
#define XSAVE_PKRU 9
/* The kernel's description of the area: a mark, and at [4] where another is. */
#define XSAVE_DESCRIPTION 464

#define SIGSYS_FROM_FILTER 1

bool __hive_is_emulated(void) { return false; }

static uint32_t *keys_in(char *area) {
  static _Atomic unsigned offset;
  unsigned size, found, unused_c, unused_d;
  if (!offset) {
    __cpuid_count(XSAVE_LEAF, XSAVE_PKRU, size, found, unused_c, unused_d);
    offset = found;
  }
  return (uint32_t *)(area + offset);
}

void __hive_note_rights(struct hive_context_rights *rights,
                        const ucontext_t *context) {
  char *area = (char *)context->uc_mcontext.fpregs;
  rights->stack = context->uc_stack;
  memcpy(rights->description, area + XSAVE_DESCRIPTION,
         sizeof rights->description);
  rights->area = rights->description[0] == FP_XSTATE_MAGIC1 ? area : NULL;
  if (rights->area)
    rights->keys = *(uint64_t *)(area + HIVE_XSAVE_HEADER) >> XSAVE_PKRU & 1
                       ? *keys_in(area)
                       : 0;
}

/* The kernel opens every key if PKRU is missing from the area, or if it cannot
 * make sense of the area. */
void __hive_restore_rights(const struct hive_context_rights *rights,
                           ucontext_t *context) {
  char *area = rights->area;
  context->uc_stack = rights->stack;
  if (!area)
    return;
  context->uc_mcontext.fpregs = (void *)area;
  memcpy(area + XSAVE_DESCRIPTION, rights->description,
         sizeof rights->description);
  *(uint32_t *)(area + rights->description[4]) = FP_XSTATE_MAGIC2;
  uint64_t *header = (uint64_t *)(area + HIVE_XSAVE_HEADER);
  header[0] |= 1 << XSAVE_PKRU;
  header[1] = 0; /* The compacted form has PKRU elsewhere. */
  *keys_in(area) = rights->keys;
}

/* The program itself was scanned when it was linked. */
static int scan_library(struct dl_phdr_info *object, size_t size, void *data) {
  bool *is_library = data;
  for (size_t i = 0; *is_library && i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X))
      continue;
    uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    uintptr_t page = getpagesize(), end = start + segment->p_memsz + page - 1;
    const uint8_t *found = hive_find_forbidden((const uint8_t *)(start & -page),
                                               (const uint8_t *)(end & -page));
    if (!found && !(segment->p_flags & PF_W))
      continue;
    char detail[512];
    (void)snprintf(detail, sizeof detail,
                   "%.300s has %s, which -fhive-kernel=strict forbids; see "
                   "`hive-scan --library`",
                   object->dlpi_name,
                   found ? "code that could change keys" : "writable code");
    hive_report_error("start-up-failed", detail);
  }
  *is_library = true;
  return 0;
}

void __hive_scan_libraries(void) {
  bool is_library = false;
  dl_iterate_phdr(scan_library, &is_library);
}

static long admit(uintptr_t address, size_t size) {
  return __hive_monitor.request(HIVE_REQUEST_ADMIT_CODE, address, size);
}

/* The code will be a copy, so the kernel cannot see to a noexec mount. */
static long map_code(uintptr_t address, size_t size, int flags, int file,
                     off_t offset) {
  struct statvfs mount;
  if ((flags & MAP_TYPE) != MAP_PRIVATE ||
      (!(flags & MAP_ANONYMOUS) && !fstatvfs(file, &mount) &&
       mount.f_flag & ST_NOEXEC))
    return -EPERM;
  long pages = syscall(SYS_mmap, address, size, PROT_READ, flags, file, offset);
  if (pages == -1)
    return -errno;
  long error = admit(pages, size);
  if (error)
    syscall(SYS_munmap, pages, size);
  return error ? error : pages;
}

/* A domain's own call has a blank context and no address, and stays a SIGSYS.
 */
bool __hive_scan_new_code(const siginfo_t *info, ucontext_t *context) {
  if (info->si_signo != SIGSYS || info->si_code != SIGSYS_FROM_FILTER ||
      info->si_errno != HIVE_SCAN_WANTED || !info->si_call_addr)
    return false;
  greg_t *saved = context->uc_mcontext.gregs;
  int saved_errno = errno;
  if (saved[REG_RDX] & ~(PROT_READ | PROT_EXEC))
    saved[REG_RAX] = -EPERM;
  else if (info->si_syscall == SYS_mprotect)
    saved[REG_RAX] = admit(saved[REG_RDI], saved[REG_RSI]);
  else
    saved[REG_RAX] = map_code(saved[REG_RDI], saved[REG_RSI], saved[REG_R10],
                              saved[REG_R8], saved[REG_R9]);
  errno = saved_errno;
  return true;
}
