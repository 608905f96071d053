// RUN: %build_plain && %run_test
// RUN: %if aarch64 %{ %build_domain -fhive-masks=bfxil && %run_test %}
// RUN: %build_domain && %run_test

#include "check.h"

#include <setjmp.h>
#include <signal.h>

static jmp_buf target;

static void descend(int depth, int value) {
  char frame[100];
  snprintf(frame, sizeof frame, "%d", depth);
  if (!depth)
    longjmp(target, value);
  descend(depth - 1, value);
  puts(frame);
}

static int is_blocked(int number) {
  sigset_t set;
  sigprocmask(SIG_BLOCK, NULL, &set);
  return sigismember(&set, number);
}

static void signal_mask(int save) {
  sigjmp_buf buffer;
  if (!sigsetjmp(buffer, save)) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, NULL);
    siglongjmp(buffer, 1);
  }
  assert(is_blocked(SIGUSR1) == !save);
}

void test(const char *argument) {
  char local[] = "intact";
  volatile int jumps = 0;
  switch (setjmp(target)) {
  case 0:
    jumps++;
    descend(500, 0);
  case 1:
    jumps++;
    descend(3, 7);
  case 7:
    assert(jumps == 2);
    break;
  default:
    abort();
  }
  assert_text(local, "intact");
  signal_mask(1);
  signal_mask(0);
}
