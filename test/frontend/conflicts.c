// RUN: %verify %s

#include <hive.h>

PRI_VAR(1) extern int two_domains; // expected-note {{'two_domains' is marked PRI_VAR(1) here}}
PRI_VAR(2) int two_domains; // expected-error {{'two_domains' cannot be both PRI_VAR(1) and PRI_VAR(2)}}

PRI_FUN(1) void two_roles(void); // expected-note {{marked PRI_FUN(1) here}}
PRI_ENTRY(1) void two_roles(void) {} // expected-error {{cannot be both PRI_FUN(1) and PRI_ENTRY(1)}}

// expected-note@+2 {{marked HIVE_HOST here}}
// expected-error@+1 {{cannot be both HIVE_HOST and PRI_FUN(a)}}
HIVE_HOST PRI_FUN(a) void at_once(void);

PRI_VAR(1) extern int repeated;
PRI_VAR(0x1) int repeated = 1;
PRI_VAR(1) extern int repeated;

void defined(void) {} // expected-note {{'defined' is defined here}}
PRI_ENTRY(1) void defined(void); // expected-error {{PRI_ENTRY(1) must come before the definition of 'defined'}}

int tentative; // expected-note {{'tentative' is defined here}}
PRI_VAR(1) extern int tentative; // expected-error {{must come before the definition}}

PRI_VAR(1) int moved = 1; // expected-note {{'moved' is defined here}}
void block_scope(void) {
  PRI_VAR(2) extern int moved; // expected-error {{PRI_VAR(2) must come before the definition}}
  PRI_VAR(2) static int tentative;
}

int open_value; // expected-note {{'open_value' is declared here}}
// expected-error@+1 {{'hidden' is PRI_VAR(1), but it is an alias of 'open_value', which is not}}
PRI_VAR(1) extern int hidden __attribute__((alias("open_value")));

// expected-note@+2 {{use PRI_ENTRY(1)}}
// expected-error@+1 {{'main' cannot be PRI_FUN(1), because the C library calls it}}
PRI_FUN(1) int main(void) { return 0; }

// expected-note@+2 {{use PRI_ENTRY(1)}}
// expected-error@+1 {{because the C library calls it}}
PRI_FUN(1) __attribute__((destructor)) void finish(void) {}
