/* The host's setjmp and longjmp, as passes/HostIntegrity.cpp rewrites them.
 *
 * Each setjmp in a running function has a record. The program's buffer gets a
 * copy, which other code can jump to as usual, and the record's name. Protected
 * code takes only the name from it.
 */
#include "integrity.h"
#include "runtime/core/jump.h"

#include <string.h>

struct name {
  uint32_t index, serial;
};

/* The first word of a jmp_buf that libc leaves alone. */
#ifdef __GLIBC__
#define NAME_OFFSET (offsetof(struct __jmp_buf_tag, __saved_mask) + 8)
#else
#define NAME_OFFSET (offsetof(struct __jmp_buf_tag, __ss) + 16)
#endif

static _Thread_local volatile size_t live;
static _Thread_local uint32_t last_serial;

size_t __hive_open_jumps(size_t count) {
  size_t first = live;
  if (count > HIVE_MAX_JUMP_RECORDS - first)
    hive_integrity_fail(HIVE_TRAP_STACK_OVERFLOW, "stack-overflow");
  live = first + count;
  uint32_t serial = __atomic_add_fetch(&last_serial, 1, __ATOMIC_RELAXED);
  for (size_t i = first; i < first + count; i++) {
    hive_jump_records()[i].serial = serial;
    ((uintptr_t *)hive_jump_records()[i].buffer)[HIVE_JMP_BUF_PC] = 0;
  }
  return first;
}

void __hive_close_jumps(size_t first) { live = first; }

void *__hive_jump_record(size_t index) {
  return hive_jump_records()[index].buffer;
}

/* Follows each return of setjmp. Any records from `end` on have been left. */
void __hive_name_jump(size_t index, size_t end, char *buffer, int result) {
  live = end;
  if (result)
    return;
  const struct hive_jump_record *record = &hive_jump_records()[index];
  struct name name = {index, record->serial};
  memcpy(buffer, record->buffer, NAME_OFFSET);
  memcpy(buffer + NAME_OFFSET, &name, sizeof name);
}

/* What to give longjmp in place of `buffer`. */
static void *find_jump(const char *buffer) {
  /* A domain checks its own sites. */
  static _Thread_local sigjmp_buf to_domain;
  uintptr_t site = hive_named_site(buffer);
  if (site) {
    hive_name_site(to_domain, site);
    return to_domain;
  }

  struct name name;
  memcpy(&name, buffer + NAME_OFFSET, sizeof name);
  if (name.index < live) {
    struct hive_jump_record *record = &hive_jump_records()[name.index];
    uintptr_t pc = ((uintptr_t *)record->buffer)[HIVE_JMP_BUF_PC];
    if (record->serial == name.serial && pc &&
        pc == ((const uintptr_t *)buffer)[HIVE_JMP_BUF_PC])
      return record->buffer;
  }
  hive_integrity_fail(HIVE_TRAP_BAD_JUMP, "bad-longjmp");
}

void __hive_checked_longjmp(void *buffer, int value) {
  siglongjmp(find_jump(buffer), value);
}
