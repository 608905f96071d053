/* The instructions that the runtime's C needs on AArch64. */
#ifndef HIVE_AARCH64_MACHINE_H
#define HIVE_AARCH64_MACHINE_H

#include "format/hive_format.h"

#include <stdbool.h>

/* For unwinding: DWARF's numbers for the frame pointer, the return address and
 * sp, how much a call pushes, and how far back from a return address it is. */
enum { HIVE_DWARF_FP = 29, HIVE_DWARF_RETURN = 30, HIVE_DWARF_SP = 31 };
enum { HIVE_CALL_PUSHES = 0, HIVE_CALL_DISTANCE = 4 };

/* The word of the host's jmp_buf that holds the pc. */
enum { HIVE_JMP_BUF_PC = 11 };

/* What lies before a function that a pointer may call. */
typedef uint32_t hive_mark;

/* Ends the program with a report about `address`. */
#define hive_trap(reason, address)                                             \
  do {                                                                         \
    register const void *subject_ __asm__("x0") = (address);                   \
    __asm__ volatile("brk %1" ::"r"(subject_),                                 \
                     "i"(HIVE_TRAP_BASE + (reason)));                          \
    __builtin_unreachable();                                                   \
  } while (0)

/* Inside a domain, some address in its lane. */
static inline uintptr_t hive_lane_pointer(void) {
  uintptr_t pointer;
  __asm__("mov %0, x28" : "=r"(pointer));
  return pointer;
}

/* Identifies the thread, and no store to memory changes it. */
static inline uintptr_t hive_thread_pointer(void) {
  return (uintptr_t)__builtin_thread_pointer();
}

/* Whether this code runs in a Realm, where the kernel cannot reach private
 * memory. Only the cca monitor sets the register, and EL0 cannot write it. */
static inline bool hive_in_realm(void) {
  uintptr_t mark;
  __asm__("mrs %0, tpidrro_el0" : "=r"(mark));
  return mark != 0;
}

static inline _Noreturn void
hive_call_on_stack(void (*function)(uintptr_t, int), uintptr_t a, int b,
                   uintptr_t sp) {
  register uintptr_t x0 __asm__("x0") = a, x1 __asm__("x1") = b;
  __asm__ volatile("mov sp, %0; blr %1" ::"r"(sp & -16), "r"(function), "r"(x0),
                   "r"(x1)
                   : "memory");
  __builtin_unreachable();
}

/* Returns a negated errno on failure. A sixth argument is 0. */
static inline long hive_syscall(long number, uintptr_t a, uintptr_t b,
                                uintptr_t c, uintptr_t d, uintptr_t e) {
  register long x8 __asm__("x8") = number;
  register uintptr_t x0 __asm__("x0") = a, x1 __asm__("x1") = b,
                        x2 __asm__("x2") = c, x3 __asm__("x3") = d,
                        x4 __asm__("x4") = e, x5 __asm__("x5") = 0;
  __asm__ volatile("svc #0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return (long)x0;
}

#endif
