// At every instruction of a stub, an unwinder finds the callers.
// RUN: %same -O2 %s | FileCheck %s
// RUN: %same -O2 -static %s | FileCheck %s
// CHECK-COUNT-3: in repaired were repaired with a stub

#define _GNU_SOURCE
#include "../run/Inputs/check.h"

#include <hive.h>
#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>
#include <unwind.h>

#define TRAP_FLAG 0x100
#define DWARF_RBX 3
#define MARK 0x1234

PRI_ENTRY(unused) void enter(void) {}

__attribute__((naked)) static void repaired(long *to) {
  __asm__("movq $0xef010f, -8(%rsp)\n"
          "mov %rdi, %rsi; sub $0x28ae0f, %rsi\n"
          "addq $0xef010f, 0x28ae0f(%rsi)\n"
          "ret");
}

extern const char returned[];

__attribute__((naked)) static void step_through(long *to, void (*f)(long *)) {
  __asm__("push %%rbx; .cfi_adjust_cfa_offset 8; .cfi_offset %%rbx, -16\n"
          "mov %0, %%ebx\n"
          "pushf; orl %1, (%%rsp); popf\n"
          "call *%%rsi\n"
          "returned: pop %%rbx; .cfi_adjust_cfa_offset -8; ret" ::"i"(MARK),
          "i"(TRAP_FLAG));
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *found) {
  if (_Unwind_GetIP(frame) != (_Unwind_Ptr)returned)
    return _URC_NO_REASON;
  *(bool *)found = _Unwind_GetGR(frame, DWARF_RBX) == MARK;
  return _URC_END_OF_STACK;
}

static volatile int steps;

static void on_step(int signal, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  if (registers[REG_RIP] == (greg_t)returned)
    registers[REG_EFL] &= ~TRAP_FLAG;
  bool found = false;
  _Unwind_Backtrace(visit, &found);
  EXPECT(found);
  steps++;
}

int main(void) {
  struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
  EXPECT(!sigaction(SIGTRAP, &action, NULL));
  long sum = 1;
  step_through(&sum, repaired);
  EXPECT(steps >= 6);
  printf("%lx\n", sum);
}
