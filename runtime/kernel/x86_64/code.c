/* Scans code before it may run, by the rules of hive-scan.
 *
 * What is scanned is a copy that only trusted code can reach, and that copy
 * then takes the original's place. So neither another thread nor a write to the
 * file can change it afterwards.
 */
#include "runtime/core/trusted.h"
#include "runtime/kernel/kernel.h"

#include <sys/mman.h>

enum { ESCAPE = 0x0f, REX2 = 0xd5, REX2_ESCAPE = 0x80, REP = 0xf3 };
enum { PKRU_GROUP = 0x01, WRPKRU = 0xef, STATE_GROUP = 0xae };
enum { WRFSBASE = 2, WRGSBASE = 3, XRSTOR = 5 };

/* More than the longest instruction. */
#define MARGIN 16

static bool is_prefix(uint8_t byte) {
  return byte >> 4 == 4 || (byte & 0xe7) == 0x26 || (byte & 0xfc) == 0x64 ||
         byte == 0xf0 || byte == 0xf2;
}

static bool follows_rep(const uint8_t *start, const uint8_t *at) {
  for (const uint8_t *before = at; before > start && at - before < MARGIN;)
    if (!is_prefix(*--before))
      return *before == REP;
  return false;
}

const uint8_t *hive_find_forbidden(const uint8_t *start, const uint8_t *end) {
  for (const uint8_t *opcode = start + 1; opcode + 1 < end; opcode++) {
    if (*opcode != STATE_GROUP && opcode[1] != WRPKRU)
      continue;
    bool is_rex2 =
        opcode - start >= 2 && opcode[-2] == REX2 && opcode[-1] & REX2_ESCAPE;
    const uint8_t *at = opcode - (is_rex2 ? 2 : 1);
    if (!is_rex2 && *at != ESCAPE)
      continue;
    unsigned kind = opcode[1] >> 3 & 7;
    bool is_register = opcode[1] >> 6 == 3;
    if (*opcode != STATE_GROUP ? *opcode == PKRU_GROUP
        : is_register
            ? (kind == WRFSBASE || kind == WRGSBASE) && follows_rep(start, at)
            : kind == XRSTOR)
      return at;
  }
  return NULL;
}

/* Within one page. One that cannot be read, as beyond a file's end, stays zero.
 */
static void copy_if_readable(uintptr_t to, uintptr_t from, size_t size) {
  uintptr_t word;
  if (hive_is_public(from, size) && hive_try_read(from, &word))
    hive_copy(to, from, size);
}

/* An instruction can span the edge, so the neighbours' bytes are scanned too.
 * Requests take turns, so of two neighbours the later sees the earlier. */
static bool copy_and_scan(uintptr_t copy, uintptr_t address, size_t size) {
  size_t page = hive_state->page_size;
  copy_if_readable(copy - MARGIN, address - MARGIN, MARGIN);
  for (size_t offset = 0; offset < size; offset += page)
    copy_if_readable(copy + offset, address + offset, page);
  copy_if_readable(copy + size, address + size, MARGIN);
  return !hive_find_forbidden((const uint8_t *)copy - MARGIN,
                              (const uint8_t *)copy + size + MARGIN);
}

long hive_admit_code(uintptr_t address, size_t size) {
  if (!__hive_defences.is_strict || size >> HIVE_PLACE_BITS)
    return -EPERM;
  size_t page = hive_state->page_size;
  size = hive_round_up(size, page);
  /* Without the password, so the filter says whether they are the host's. */
  long error = hive_syscall(SYS_mprotect, address, size, PROT_READ, 0, 0);
  if (error || !size ||
      (error = hive_state->memory->map(HIVE_NEW_CODE, size + 2 * page,
                                       HIVE_TRUSTED_PARTY)))
    return error;

  uintptr_t copy = HIVE_NEW_CODE + page;
  error = copy_and_scan(copy, address, size)
              ? hive_trusted_syscall(SYS_pkey_mprotect, copy, size,
                                     PROT_READ | PROT_EXEC, HIVE_HOST_PARTY, 0)
              : -EPERM;
  if (!error)
    error = hive_trusted_syscall(SYS_mremap, copy, size, size,
                                 MREMAP_MAYMOVE | MREMAP_FIXED, address);
  hive_state->memory->unmap(HIVE_NEW_CODE, size + 2 * page);
  return error < 0 ? error : 0;
}
