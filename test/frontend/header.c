// A definition takes its annotation from a header, precompiled or not.
// RUN: %emit_ir -include %S/Inputs/vault.h %s | %table | FileCheck %s
// RUN: %frontend -x c-header %S/Inputs/vault.h -o %t.pch
// RUN: %emit_ir -include-pch %t.pch %s | %table | FileCheck %s

// CHECK: balance: var(vault) vault.h:3:27
// CHECK-NEXT: audit: fun(vault) vault.h:4:21
// CHECK-NEXT: deposit: entry(vault) vault.h:5:22 [4]
// CHECK-NEXT: end

int balance;

int deposit(int amount) {
  audit();
  return balance += amount;
}
