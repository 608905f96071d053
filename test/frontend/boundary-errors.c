// RUN: hive-cc -fsyntax-only -Xclang -verify=subject -DSUBJECT %s
// RUN: hive-cc -fsyntax-only -Xclang -verify=rule -DRULE %s
// RUN: not hive-cc -fsyntax-only -DCOUNT=size %s 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not hive-cc -fsyntax-only -DCOUNT=n/2.0 %s 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not hive-cc -fsyntax-only '-DCOUNT=n<<2' %s 2>&1 | FileCheck %s --check-prefix=SHIFT
// RUN: not hive-cc -fsyntax-only '-DCOUNT=*r->size' %s 2>&1 | FileCheck %s --check-prefix=READ
// RUN: not hive-cc -fsyntax-only '-DCOUNT=r[n].n' %s 2>&1 | FileCheck %s --check-prefix=READ
// RUN: hive-cc -fsyntax-only -std=c89 -Wall -Wextra -pedantic -Wno-comment -Werror '-DCOUNT=r->n' %s

#include <hive.h>

// clang-format off
#ifdef SUBJECT
void a(HIVE_IN(1) int n); // subject-error {{HIVE_IN goes on a parameter that points to data}}
void b(HIVE_OUT(1) const int *p); // subject-error {{points to writable data}}
void c(HIVE_IN_STRINGS(1) int **p); // subject-error {{points to strings}}
void d(HIVE_OWNED char *p); // subject-error {{a parameter that it stores one in}}
void e(HIVE_IN() char *p); // subject-error {{HIVE_IN needs an argument}}
HIVE_BORROWED(1) int f(void); // subject-error {{a function that returns a pointer}}
HIVE_HANDLE int g; // subject-error {{as in 'struct HIVE_HANDLE name'}}
HIVE_WRAPS(f) int h(void); // subject-error {{goes on a static function}}
struct table { void (*f)(HIVE_IN(1) char *); }; // subject-error {{no effect in a field}}
#endif

#ifdef RULE
struct opaque;
struct HIVE_HANDLE thing;
PRI_ENTRY(1) void a(HIVE_IN(1) struct opaque *p) {} // rule-error {{HIVE_IN needs the size of 'struct opaque'}}
PRI_ENTRY(1) void b(HIVE_IN(*n) char *p, int *n) {} // rule-error {{uses 'n', which must itself be HIVE_IN}}
PRI_ENTRY(1) void c(HIVE_CLOSES char *p) {} // rule-error {{needs a pointer to a HIVE_HANDLE type}}
PRI_ENTRY(1) void d(HIVE_IN(1) struct thing *p) {} // rule-error {{cannot apply to a handle}}
PRI_ENTRY(1) void e(void (*f)(HIVE_OWNED char **)) {} // rule-error {{only for an entry}}
PRI_ENTRY(1) void f(void (*g)(HIVE_IN(1) char *, ...)) {} // rule-error {{a variadic callback}}
PRI_ENTRY(1) void g(HIVE_IN(1) char *p); // rule-note {{HIVE_IN is here}}
void g(HIVE_OUT(1) char *p) {} // rule-error {{HIVE_OUT conflicts with another}}
struct pair { struct thing *things[2]; };
PRI_ENTRY(1) void j(struct pair p) {} // rule-error {{a handle inside 'struct pair' cannot be checked}}
PRI_ENTRY(1) void k(struct thing *const *p) {} // rule-error {{an array of handles needs HIVE_IN}}
PRI_ENTRY(1) HIVE_BORROWED(1) char *l(int n, ...) { return 0; } // rule-error {{cannot lend its result}}
PRI_ENTRY(1) void (*unprototyped())(HIVE_IN(n) char *p, int n) { return 0; }
HIVE_WRAPS(a) static void h(void) {} // rule-error {{'h' must have the type of 'a'}}
HIVE_WRAPS(none) static void i(void) {} // rule-error {{'none' is not a declared function}}
#endif

#ifdef COUNT
struct HIVE_HANDLE thing;
struct request { int n, *size; };
// NAME: In file included from {{.*}}boundary-errors.c:[[@LINE+5]]:
// NAME-NEXT: error: use of undeclared identifier 'size'
// TYPE: error: a count must be an integer, not 'double'
// SHIFT: error: a shift cannot be checked for overflow
// READ: error: this count would read from an address that the caller chooses
PRI_ENTRY(1) int count(HIVE_IN(COUNT) char *p, int n, HIVE_IN(1) struct request *r) { return p[n - r->n]; }
#endif
