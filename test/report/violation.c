// A real violation: the stack crosses domains, and the secret stays out of it.
// RUN: %hive_cc -g -O2 %s -o %t
// RUN: %exits 1 %run %t 2>&1 | FileCheck %s --implicit-check-not=hunter2
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=LEAK
// LEAK: hunter2

#include <hive.h>
#include <stdio.h>

#define FRAME __attribute__((noinline, disable_tail_calls))

PRI_VAR(vault) static char password[16] = "hunter2";

// CHECK:      =={{[0-9]+}}==ERROR: Hive: access-violation on address
// CHECK-NEXT: READ by the host of memory that belongs to domain vault
HIVE_HOST FRAME void show(const volatile char *text) {
  // CHECK-NEXT: #0 {{.*}} in show {{.*}}violation.c:[[@LINE+1]]:{{[0-9]+$}}
  for (char letter; (letter = *text++);)
    putchar(letter);
}

PRI_FUN(vault) FRAME static void log_password(void) {
  // CHECK-NEXT: in log_password {{.*}}violation.c:[[@LINE+1]]:3 (domain vault)
  show(password);
}

PRI_ENTRY(vault) FRAME void login(void) {
  // CHECK-NEXT: in login {{.*}}violation.c:[[@LINE+1]]:3 (domain vault)
  log_password();
}

int main(void) {
  // CHECK: in main {{.*}}violation.c:[[@LINE+1]]:3{{$}}
  login();
  return 0;
}

// CHECK:      is at offset 0 of 'password', a 16-byte variable of domain vault
// CHECK-NEXT: SUMMARY: Hive: access-violation {{.*}}violation.c:{{.*}} in show
