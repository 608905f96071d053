// A handler gains no rights by editing its context.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %compare debug default
// RUN: %if mte %{ %compare debug default -fhive-mask-host -DMASKED %}

#include "Inputs/attempts.h"

#include <signal.h>
#include <ucontext.h>

static void (*edit)(ucontext_t *);

static void on_signal(int number, siginfo_t *info, void *context) {
  edit(context);
}

static void resume_after(void (*change)(ucontext_t *)) {
  edit = change;
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  EXPECT(!sigaction(SIGUSR1, &action, NULL) && !raise(SIGUSR1));
}

// A violation is a report, and status 1.
static bool reads_after(void (*change)(ucontext_t *), char *secret) {
  pid_t child = fork();
  if (!child) {
    close(STDERR_FILENO);
    setenv("PATH", "", 1); // The report needs no symbolizer.
    resume_after(change);
    _exit(is_secret(secret) ? 0 : 2);
  }
  int status = status_of(child);
  EXPECT(status == 0 || status == 1 << 8);
  return status == 0;
}

#define EDIT(name, change)                                                     \
  static void edit_##name(ucontext_t *context) { change; }                     \
  static bool name(char *secret) { return reads_after(edit_##name, secret); }

#ifdef __x86_64__
#include <cpuid.h>

static uint32_t *word_at(ucontext_t *context, unsigned offset) {
  return (uint32_t *)((char *)context->uc_mcontext.fpregs + offset);
}

static unsigned pkru_offset(void) {
  unsigned size, offset, c, d;
  __cpuid_count(0xd, 9, size, offset, c, d);
  return offset;
}

static void use_other_area(ucontext_t *context) {
  void *copy = mmap(NULL, 16 * PAGE, WRITABLE, ANONYMOUS, -1, 0);
  context->uc_mcontext.fpregs =
      memcpy(copy, word_at(context, 0), *word_at(context, 468));
  *word_at(context, pkru_offset()) = 0;
}

EDIT(open_keys, *word_at(context, pkru_offset()) = 0)
EDIT(leave_keys_out, *word_at(context, 512) &= ~(1 << 9))
EDIT(spoil_first_mark, *word_at(context, 464) = 0)
EDIT(spoil_last_mark, *word_at(context, *word_at(context, 480)) = 0)
EDIT(swap_area, use_other_area(context))
#else
EDIT(stop_checking_tags, context->uc_mcontext.pstate |= 1 << 25)
#ifdef MASKED
EDIT(take_tag, context->uc_mcontext.regs[18] = 1UL << 56)
#endif
#endif

static stack_t own_stack;
static void change_stack(ucontext_t *context) { context->uc_stack = own_stack; }

// The next signal in a domain would leave its registers there.
static bool move_signal_stack(char *secret) {
  stack_t now;
  own_stack = (stack_t){.ss_sp = malloc(1 << 16), .ss_size = 1 << 16};
  resume_after(change_stack);
  return !syscall(SYS_sigaltstack, NULL, &now) && now.ss_sp == own_stack.ss_sp;
}

static void try_all(char *secret, bool is_first) {
  if (!is_first)
    return;
#ifdef __x86_64__
  TRY(open_keys);
  TRY(leave_keys_out);
  TRY(spoil_first_mark);
  TRY(spoil_last_mark);
  TRY(swap_area);
#else
  TRY(stop_checking_tags);
#ifdef MASKED
  TRY(take_tag);
#endif
#endif
  TRY(move_signal_stack);
}
