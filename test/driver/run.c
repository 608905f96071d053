// RUN: %hive_cc %s -o %t
// RUN: echo input > %t.in
// RUN: env WORD=inherited sh -c 'hive-run --monitor=%monitor %t "a b" "" --help; echo status $?' < %t.in 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=STDERR < %t.err
// CHECK: [a b][][--help] inherited input
// CHECK: status 42
// STDERR: to stderr

// RUN: not hive-run 2> %t.log
// ERROR: hive-run: error: no program to run
// RUN: not hive-run --monitor=tpm %t 2>> %t.log
// ERROR: unknown monitor 'tpm'
// RUN: not hive-run --monitor=%if aarch64 %{pku%} %else %{mte%} %t 2>> %t.log
// ERROR: the monitor {{'pku' runs x86-64|'mte' runs AArch64}} programs, and
// RUN: not hive-run --fast %t 2>> %t.log
// ERROR: unknown option '--fast'
// RUN: not hive-run %s 2>> %t.log
// ERROR: is not an ELF program
// RUN: cp %t %t.copy && chmod -x %t.copy && not hive-run %t.copy 2>> %t.log
// ERROR: is not executable
// RUN: sh -c 'hive-run %t.missing; echo status $?' >> %t.log 2>&1
// ERROR: missing': No such file or directory
// ERROR-NEXT: status 125
// RUN: FileCheck %s --check-prefix=ERROR < %t.log

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  char line[16];
  for (int i = 1; i < argc; i++)
    printf("[%s]", argv[i]);
  printf(" %s %s", getenv("WORD"), fgets(line, sizeof line, stdin));
  fputs("to stderr\n", stderr);
  return 42;
}
