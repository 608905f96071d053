// The hooks of -finstrument-functions run in the host, and see the addresses
// that the program sees.
// RUN: %every_level %t -finstrument-functions %s
// RUN: FileCheck %s <%t.out

// CHECK: enter main
// CHECK-NEXT: enter entry
// CHECK-NEXT: enter helper
// CHECK-NEXT: exit helper
// CHECK-NEXT: exit entry
// CHECK-NEXT: exit main

#include <hive.h>
#include <stdio.h>

static int helper(int n) { return n - 1; }
PRI_ENTRY(1) int entry(int n) { return helper(n); }
int main(void) { return entry(1); }

__attribute__((no_instrument_function)) static const char *name(void *f) {
  if (f == (void *)main)
    return "main";
  if (f == (void *)entry)
    return "entry";
  return f == (void *)helper ? "helper" : "unknown";
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chose these names.
__attribute__((no_instrument_function)) void
__cyg_profile_func_enter(void *function, void *caller) {
  printf("enter %s\n", name(function));
}

__attribute__((no_instrument_function)) void
__cyg_profile_func_exit(void *function, void *caller) {
  printf("exit %s\n", name(function));
}
// NOLINTEND(bugprone-reserved-identifier)
