// RUN: hive-cc -fsyntax-only -Xclang -verify=subject -DSUBJECT %s
// RUN: hive-cc -fsyntax-only -Xclang -verify=role -DROLE %s
// RUN: hive-cc -fsyntax-only -Xclang -verify=entry -DENTRY %s
// RUN: hive-cc -fsyntax-only -Xclang -verify=field -DFIELD %s
// RUN: not hive-cc -fsyntax-only -DVALUE=unknown %s 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: In file included from {{.*}}sandbox-errors.c:
// NAME: error: use of undeclared identifier 'unknown'
// RUN: hive-cc -fsyntax-only -std=c89 -Wall -Wextra -pedantic -Wno-comment -Werror -DVALUE=0 %s
// RUN: clang -fsyntax-only -std=c89 -Wall -Wextra -pedantic -Wno-comment -Werror -DVALUE=0 \
// RUN:   -DHIVE_DISABLE -I %libdir/include %s

#include <hive.h>

HIVE_DOMAIN(box, HIVE_SANDBOX);

struct pair {
  int n;
  double real;
  char *cursor;
  struct {
    char *pointers[2];
  } inner;
};

// clang-format off
#ifdef SUBJECT
HIVE_ON_FAULT(0) int variable; // subject-error {{HIVE_ON_FAULT goes on a function}}
HIVE_ON_FAULT(0) int variadic(int n, ...); // subject-error {{with a fixed list of parameters}}
HIVE_ON_FAULT() int no_value(void); // subject-error {{HIVE_ON_FAULT needs an argument}}
void a(HIVE_FIELD(n) int *p); // subject-error {{points to a writable structure}}
int object;
HIVE_ALLOW(box, object); // subject-error {{HIVE_ALLOW takes the name of a function}}
#endif

#ifdef ROLE
HIVE_ON_FAULT(0) int in_host(void) { return 1; } // role-error {{HIVE_ON_FAULT is only for an entry}}
PRI_FUN(box) HIVE_ENSURES(1) int inside(void) { return 1; } // role-error {{HIVE_ENSURES is only for an entry}}
#endif

#ifdef ENTRY
PRI_ENTRY(1) HIVE_ENSURES(1) void a(void) {} // entry-error {{HIVE_ENSURES is only for a sandbox's entry}}
PRI_ENTRY(1) void b(HIVE_OUT(1) HIVE_FIELD(n) struct pair *p) {} // entry-error {{HIVE_FIELD is only for a sandbox's entry}}
PRI_ENTRY(box) HIVE_OWNED char *c(void) { return 0; } // entry-error {{a sandbox cannot write the host's heap, as HIVE_OWNED would}}
PRI_ENTRY(box) void d(HIVE_OUT(1) int *p, ...) {} // entry-error {{variadic entry cannot have outputs}}
PRI_ENTRY(box) HIVE_ON_FAULT(1) int e(void); // entry-note {{is here}}
PRI_ENTRY(box) HIVE_ON_FAULT(2) int e(void) { return 0; } // entry-error {{HIVE_ON_FAULT conflicts with another annotation}}
#endif

#ifdef FIELD
PRI_ENTRY(box) void a(
    HIVE_FIELD(n) struct pair *bare, // field-error {{HIVE_FIELD needs HIVE_INOUT(1) or HIVE_OUT(1)}}
    HIVE_INOUT(2) HIVE_FIELD(n) struct pair *several, // field-error {{needs HIVE_INOUT(1)}}
    HIVE_INOUT(1)
    HIVE_FIELD(inner.absent) // field-error {{has no member 'absent'}}
    HIVE_FIELD(cursor) // field-error {{could point 'cursor' anywhere}}
    HIVE_FIELD(inner) // field-error {{could point 'inner' anywhere}}
    HIVE_FIELD_WITHIN(real, 0, 1) // field-error {{needs a pointer or an integer, not 'double'}}
    struct pair *p) {}
#endif

#ifdef VALUE
PRI_ENTRY(box) HIVE_ON_FAULT(VALUE) int f(void) { return 1; }
#endif
