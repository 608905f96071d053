// Handlers get the stack and the mask that they would in the plain build, and a
// vfork child's are its own.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -DHIVE_DISABLE %s -o %t && %run %t
// RUN: %hive_cc -O2 -D_GNU_SOURCE %s -o %t && %run %t
// RUN: %hive_cc -O2 -D_GNU_SOURCE %other_host %s -o %t && %run %t

#include "Inputs/check.h"

#include <errno.h>
#include <hive.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

static char alternate[1 << 16];
static volatile int on_alternate, handled;
static sigset_t mask_in_handler, mask_in_context;

static void note(int number, siginfo_t *info, void *context) {
  EXPECT(info->si_signo == number);
  on_alternate = (uintptr_t)&number - (uintptr_t)alternate < sizeof alternate;
  sigprocmask(SIG_BLOCK, NULL, &mask_in_handler);
  *(uint64_t *)&mask_in_context =
      *(uint64_t *)&((ucontext_t *)context)->uc_sigmask;
  handled++;
}

static void handle(int number, int flags) {
  struct sigaction action = {.sa_sigaction = note,
                             .sa_flags = SA_SIGINFO | flags};
  EXPECT(sigaction(number, &action, NULL) == 0);
}

static void test_stacks(void) {
  for (int wanted = 0; wanted < 2; wanted++) {
    handle(SIGUSR1, wanted ? SA_ONSTACK : 0);
    raise(SIGUSR1);
    EXPECT(on_alternate == wanted);
  }
}

enum { WAYS = 4 };

static int wait_with(int way, const sigset_t *mask) {
  struct epoll_event event;
  return way == 0   ? sigsuspend(mask)
         : way == 1 ? ppoll(NULL, 0, NULL, mask)
         : way == 2 ? pselect(0, NULL, NULL, NULL, NULL, mask)
                    : epoll_pwait(epoll_create1(0), &event, 1, -1, mask);
}

PRI_ENTRY(1) int wait_in_domain(int way, const sigset_t *mask) {
  sigset_t own = *mask;
  return wait_with(way, &own);
}

static void expect_mask(const sigset_t *mask, int has, int lacks) {
  EXPECT(sigismember(mask, has) && !sigismember(mask, lacks));
}

static void test_waits(int (*wait)(int, const sigset_t *)) {
  sigset_t outside, during, after;
  sigemptyset(&outside);
  sigemptyset(&during);
  sigaddset(&outside, SIGUSR1);
  sigaddset(&outside, SIGHUP);
  sigaddset(&during, SIGUSR2);
  handle(SIGUSR1, 0);
  for (int way = 0; way < WAYS; way++) {
    sigprocmask(SIG_SETMASK, &outside, NULL);
    raise(SIGUSR1);
    EXPECT(wait(way, &during) == -1 && errno == EINTR);
    sigprocmask(SIG_UNBLOCK, &outside, &after);
    expect_mask(&mask_in_handler, SIGUSR2, SIGHUP);
    expect_mask(&mask_in_context, SIGHUP, SIGUSR2);
    expect_mask(&after, SIGHUP, SIGUSR2);
    raise(SIGUSR1);
    expect_mask(&mask_in_handler, SIGUSR1, SIGUSR2);
  }
}

static void leave(int number) { _exit(number); }

static void test_vfork(void) {
  int status;
  handle(SIGSEGV, 0);
  handle(SIGUSR1, 0);
  handle(SIGUSR2, SA_RESETHAND);
  if (vfork() == 0) { // NOLINT(bugprone-unsafe-functions)
    kill(getpid(), SIGUSR2);
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    signal(SIGSEGV, SIG_DFL);
    signal(SIGUSR1, leave);
    kill(getpid(), SIGUSR1);
    _exit(0);
  }
  EXPECT(wait(&status) > 0 && WEXITSTATUS(status) == SIGUSR1);
  handled = 0;
  raise(SIGSEGV);
  raise(SIGUSR1);
  raise(SIGUSR2);
  EXPECT(handled == 3);
}

int main(void) {
  stack_t stack = {.ss_sp = alternate, .ss_size = sizeof alternate};
  EXPECT(sigaltstack(&stack, NULL) == 0);
  // The thread has entered no domain in the first round.
  for (int round = 0; round < 2; round++) {
    test_vfork();
    test_stacks();
    test_waits(wait_with);
    test_waits(wait_in_domain);
  }
}
