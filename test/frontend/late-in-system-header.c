// Clang's own warning about a dropped attribute is silent in a system header.
// RUN: not %frontend -fsyntax-only -isystem %S/Inputs %s 2>&1 | FileCheck %s

// CHECK: vault.h:3:1: error: PRI_VAR(vault) must come before the definition of 'balance'
// CHECK: late-in-system-header.c:[[@LINE+1]]:5: note: 'balance' is defined here
int balance = 1;

#include <vault.h>
