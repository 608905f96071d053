/* What the host half and the domains agree on for longjmp and thread cleanup.
 *
 * A domain's setjmp has a *site* in its caller's frame, and puts only the
 * site's address in the jmp_buf. So a jmp_buf can lie anywhere: it tells no
 * secret, and can only name a site whose function is still running. Anyone else
 * gets there through the domain's landing door. saves.h says where the
 * registers are.
 */
#ifndef HIVE_JUMP_H
#define HIVE_JUMP_H

#include "abi.h"

#define HIVE_LANDING_SIZE 16

#ifndef __ASSEMBLER__
/* The landing door's message. */
struct hive_landing {
  uintptr_t site;
  int value;
};
_Static_assert(sizeof(struct hive_landing) == HIVE_LANDING_SIZE, "size");

/* This stands where libc would keep the pc, with the site before it. */
#define HIVE_JUMP_MARK 0x706d756a65766968

static inline void hive_name_site(void *buffer, uintptr_t site) {
  ((uintptr_t *)buffer)[HIVE_JMP_BUF_PC] = HIVE_JUMP_MARK;
  ((uintptr_t *)buffer)[HIVE_JMP_BUF_PC - 1] = site;
}

/* 0 if the buffer is one of the host's. */
static inline uintptr_t hive_named_site(const void *buffer) {
  const uintptr_t *words = buffer;
  return words[HIVE_JMP_BUF_PC] == HIVE_JUMP_MARK ? words[HIVE_JMP_BUF_PC - 1]
                                                  : 0;
}

/* The host's side, which domains call out to. */
_Noreturn void __hive_jump_into(uintptr_t site, int value);
/* siglongjmp, with the checks of -fhive-host-integrity if the program has it.
 */
_Noreturn void __hive_checked_longjmp(void *buffer, int value);

/* Has libc land at `site` if the thread is cancelled or exits. Only glibc needs
 * the rest: where the host's stack is, and whether to defer cancellation. */
void __hive_push_cleanup(uintptr_t site, uintptr_t host_sp, bool defer);
void __hive_pop_cleanup(bool defer);
_Noreturn void __hive_next_cleanup(void);
#endif

#endif
