// The value can be of any type and can name the parameters. Outputs are written
// only by a normal return. The program hears of each rewind, and can limit them.
//
// RUN: %each_kind 'ordinary sandbox'
// RUN: not %run %t.sandbox limit 2>&1 | FileCheck %s
// CHECK: rewound 1
// CHECK: rewound 2
// CHECK-NOT: rewound
// CHECK: ERROR: Hive: rewind-limit
// CHECK-NEXT: crash (signal 11) in number, domain 'box'
//
// RUN: %run %t.ordinary handler | FileCheck %s --check-prefix=HANDLER
// HANDLER: the program's handler ran

#include "Inputs/recovery.h"

#include <signal.h>
#include <unistd.h>

struct big {
  long words[20];
};

PRI_ENTRY(box) HIVE_ON_FAULT(-n) int number(int n) { return n ? crash() : 7; }
PRI_ENTRY(box) HIVE_ON_FAULT(NULL) const char *text(void) {
  return &""[crash()];
}
PRI_ENTRY(box) HIVE_ON_FAULT() void nothing(void) { *nowhere = 1; }
PRI_ENTRY(box) HIVE_ON_FAULT((errno = EIO, 0.5)) static double real(void) {
  return crash();
}
PRI_ENTRY(box)
HIVE_ON_FAULT((struct big){{1, 2}}) struct big whole(struct big given) {
  given.words[1] += given.words[0] ? crash() : 1;
  return given;
}

PRI_ENTRY(box)
HIVE_ON_FAULT(FAILED)
int fill(HIVE_OUT(n) char *out, size_t n, HIVE_INOUT(1) int *total, int fails) {
  memset(out, 'x', n);
  ++*total;
  return fails ? crash() : 0;
}

PRI_ENTRY(box) int unhandled(void) { return crash(); }

static int rewinds;

static void log_rewind(const struct hive_fault_info *fault) {
  EXPECT(!strcmp(fault->domain, "box") && number(0) == 7);
  printf("rewound %d\n", ++rewinds);
  fflush(stdout);
}

// NOLINTBEGIN(bugprone-signal-handler)
static void on_fault(int signal) {
  puts("the program's handler ran");
  exit(0);
}

// A handler's calls are no business of the code that it interrupts.
static void on_user(int signal) { EXPECT(number(0) == 7); }
// NOLINTEND(bugprone-signal-handler)

int main(int argc, char **argv) {
  EXPECT(hive_on_rewind(log_rewind) == NULL);
  if (IS("limit")) {
    hive_limit_rewinds(2);
    for (;;)
      number(1);
  }
  if (IS("handler")) {
    signal(SIGSEGV, on_fault);
    number(1);
    return unhandled();
  }

  int (*volatile pointer)(int) = number;
  EXPECT(number(0) == 7 && rewinds == 0);
  EXPECT(pointer(3) == -3 && rewinds == 1 && is_fault("crash", "box"));
  signal(SIGUSR1, on_user);
  raise(SIGUSR1);
  EXPECT(is_fault("crash", "box"));
  EXPECT(hive_on_rewind(NULL) == log_rewind);
  EXPECT(text() == NULL);
  nothing();
  EXPECT(hive_last_fault());
  EXPECT(real() == 0.5 && errno == EIO);
  EXPECT(whole((struct big){{0, 40}}).words[1] == 41);
  EXPECT(whole((struct big){{1, 40}}).words[1] == 2);

  static char out[100000];
  for (size_t size = 10; size <= sizeof out; size *= 10) {
    int total = 4;
    EXPECT(fill(out, size, &total, 1) == FAILED);
    EXPECT(total == 4 && out[size - 1] == 0);
    EXPECT(fill(out, size, &total, 0) == 0 && total == 5 &&
           out[size - 1] == 'x');
  }
}
