// One run lists each distinct access once, and gives the plain build's output.
// RUN: %hive_cc -g -O2 -fno-builtin -Wno-hive-escape -c %s -o %t.o
// RUN: %hive_cc -fhive-survey %t.o -o %t
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: not %run %t.plain > %t.expected
// RUN: not %run %t > %t.out 2> %t.log
// RUN: diff %t.expected %t.out
// RUN: FileCheck %s --implicit-check-not=hunter2 < %t.log
// RUN: grep -c ERROR: %t.log | FileCheck %s --check-prefix=REPORTS
// REPORTS: {{^}}10{{$}}

// A static program has libc among its own code.
// RUN: %if pku %{ %hive_cc -fhive-survey -static %t.o -o %t.static %}
// RUN: %if pku %{ not %run %t.static 2>&1 > %t.out | FileCheck %s %}

// Without the option, the same object is stopped at the first.
// RUN: %hive_cc %t.o -o %t.protected
// RUN: not %run %t.protected 2>&1 | FileCheck %s --check-prefix=STOPPED
// STOPPED-NOT: {{hunter2|WARNING}}
// STOPPED:     SUMMARY: Hive: access-violation
// STOPPED-NOT: Hive:

// CHECK:      =={{[0-9]+}}==WARNING: Hive: this program is NOT PROTECTED
// CHECK-NEXT: =={{[0-9]+}}==ERROR: Hive: access-violation on address
// CHECK-NEXT: READ by the host of memory that belongs to domain vault
// CHECK-NEXT: #0 {{.*}} in main
// CHECK:      is at offset 0 of 'password', a 16-byte variable of domain vault
// CHECK-NEXT: The pointer probably came from the result of 'get_password'
// CHECK-NEXT: SUMMARY: Hive: access-violation {{.*}} in main
// CHECK:      =={{[0-9]+}}==SURVEY: Hive: 10 distinct violations

#include <hive.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME __attribute__((noinline, disable_tail_calls))
#define LARGE 20000

PRI_VAR(vault) static char password[16] = "hunter2";

PRI_ENTRY(vault) char *get_password(void) { return password; }
PRI_ENTRY(vault) void get_block(char **block) { *block = calloc(LARGE, 1); }
PRI_ENTRY(vault) int last_of(const char *block) { return block[LARGE - 1]; }

HIVE_HOST static void show(const volatile int *number);
PRI_ENTRY(vault) FRAME void lend(void) { show(&(int){42}); }

PRI_ENTRY(other) int peek(const volatile char *text);
PRI_ENTRY(other) size_t measure(const char *text);

int main(void) {
  volatile char *text = get_password();
  // However the loop is unrolled, this is one place.
  // CHECK-NEXT: {{^ *}}7  READ by the host of domain vault, at {{.*}}.c:[[@LINE+3]]:
  // CHECK-NEXT: the pointer probably came from the result of 'get_password'
  for (int i = 0; i < 7; i++)
    putchar(text[i]);
  // CHECK: {{^ *}}1  WRITE by the host of domain vault, at {{.*}}.c:[[@LINE+1]]:
  text[0] = 'H';

  // Two calls of one routine are two places.
  // CHECK: READ by the host of domain vault, at {{.*}}.c:[[@LINE+1]]:{{.*}} in main
  size_t length = strlen(get_password());
  // CHECK: READ by the host of domain vault, at {{.*}}.c:[[@LINE+1]]:{{.*}} in main
  length += strlen(get_password() + 1);
  // CHECK: READ by the host of domain vault, at {{.*}}.c:[[@LINE+1]]:{{.*}} in main
  printf(" %s %zu\n", get_password(), length);

  char *block;
  get_block(&block);
  // CHECK:      WRITE by the host of domain vault, at {{.*}}.c:[[@LINE+2]]:
  // CHECK-NEXT: may have come from the latest entry, 'get_block'
  memset(block, 9, LARGE);
  printf("%d\n", last_of(block));

  static char copy[LARGE];
  // CHECK: READ by the host of domain vault, at {{.*}}.c:[[@LINE+1]]:
  memcpy(copy, block, LARGE);
  printf("%d %d\n", copy[0], copy[LARGE - 1]);

  lend();
  printf("%d\n", peek(text));
  printf("%zu\n", measure(get_password()));
  return 3;
}

HIVE_HOST FRAME static void show(const volatile int *number) {
  // CHECK:      {{^ *}}1  READ by the host of domain vault, at {{.*}}.c:[[@LINE+2]]:
  // CHECK-NEXT: probably came from a call made by 'lend'
  printf("%d\n", *number);
}

// CHECK: {{^ *}}1  READ by domain other of domain vault, at {{.*}}.c:[[@LINE+1]]:
PRI_ENTRY(other) FRAME int peek(const volatile char *text) { return text[1]; }

PRI_ENTRY(other) FRAME size_t measure(const char *text) {
  // CHECK: READ by domain other of domain vault, at {{.*}}.c:[[@LINE+1]]:{{.*}} in measure
  return strlen(text) + 1;
}
