// C++ is host code: it can declare and call entries, and define nothing private.
// RUN: %emit_ir %s | %table | FileCheck %s
// RUN: %verify -DMISUSE %s

#include <hive.h>

// CHECK: sign: entry(1)
// CHECK-NEXT: end
extern "C" PRI_ENTRY(1) int sign(int);

template <class T> T signed_copy(T x) { return sign(x); }
inline int use() { return signed_copy(1); }

#ifdef MISUSE
// expected-note@+1 {{define 'key' in a C file}}
PRI_VAR(1) int key; // expected-error {{PRI_VAR(1) cannot be applied to something defined in C++}}

// expected-note@+1 {{define 'run' in a C file}}
extern "C" PRI_ENTRY(1) void run() {} // expected-error {{something defined in C++}}

struct Signer {
  // expected-note@+1 {{define 'method' in a C file}}
  PRI_FUN(1) void method() {} // expected-error {{something defined in C++}}
};

// expected-note@+1 {{declare 'mangled' inside extern "C"}}
PRI_ENTRY(1) void mangled(); // expected-error {{PRI_ENTRY(1) needs a declaration with C linkage}}

extern "C" PRI_FUN(1) int mix(); // expected-note 2 {{'mix' is marked PRI_FUN(1) here}}
static int helper() { return mix(); } // expected-error {{'helper' uses it from the host}}
const int dynamic = mix(); // expected-error {{'dynamic' uses it from the host}}
#endif
