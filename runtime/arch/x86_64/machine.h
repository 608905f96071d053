/* The instructions that the runtime's C needs on x86-64. */
#ifndef HIVE_X86_64_MACHINE_H
#define HIVE_X86_64_MACHINE_H

#include "format/hive_format.h"

#include <stdbool.h>

/* For unwinding: DWARF's numbers for the frame pointer, the return address and
 * sp, how much a call pushes, and how far back from a return address it is. */
enum { HIVE_DWARF_FP = 6, HIVE_DWARF_RETURN = 16, HIVE_DWARF_SP = 7 };
enum { HIVE_CALL_PUSHES = 8, HIVE_CALL_DISTANCE = 1 };

/* The word of the host's jmp_buf that holds the pc. */
enum { HIVE_JMP_BUF_PC = 7 };

/* What lies before a function that a pointer may call. */
typedef uint64_t hive_mark;

/* Ends the program with a report about `address`. */
#define hive_trap(reason, address)                                             \
  do {                                                                         \
    const void *subject_ = (address);                                          \
    __asm__ volatile("int3; nopl %c1(%%rax)" ::"D"(subject_),                  \
                     "i"(HIVE_TRAP_BASE + (reason)));                          \
    __builtin_unreachable();                                                   \
  } while (0)

/* Inside a domain, some address in its lane. */
static inline uintptr_t hive_lane_pointer(void) {
  uintptr_t pointer;
  __asm__("mov %%rsp, %0" : "=r"(pointer));
  return pointer;
}

/* Identifies the thread, and no store to memory changes it. */
static inline uintptr_t hive_thread_pointer(void) {
  uintptr_t pointer;
  __asm__("rdfsbase %0" : "=r"(pointer));
  return pointer;
}

/* Only Arm has Realms. */
static inline bool hive_in_realm(void) { return false; }

static inline _Noreturn void
hive_call_on_stack(void (*function)(uintptr_t, int), uintptr_t a, int b,
                   uintptr_t sp) {
  __asm__ volatile("mov %0, %%rsp; call *%1" ::"r"(sp & -16), "r"(function),
                   "D"(a), "S"(b)
                   : "memory");
  __builtin_unreachable();
}

/* Returns a negated errno on failure. A sixth argument is 0. */
static inline long hive_syscall(long number, uintptr_t a, uintptr_t b,
                                uintptr_t c, uintptr_t d, uintptr_t e) {
  register uintptr_t r10 __asm__("r10") = d, r8 __asm__("r8") = e,
                         r9 __asm__("r9") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
}

#endif
