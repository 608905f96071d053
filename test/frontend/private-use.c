// RUN: %verify %s

#include <hive.h>

PRI_VAR(1) int secret; // expected-note 8 {{'secret' is marked PRI_VAR(1) here}}
PRI_VAR(1) const int pin = 1234; // expected-note {{'pin' is marked PRI_VAR(1) here}}
PRI_FUN(1) void wipe(int *); // expected-note 4 {{'wipe' is marked PRI_FUN(1) here}}

int reads(void) {
  return secret; // expected-error {{'secret' is private to domain '1', but 'reads' uses it from the host}}
}

PRI_ENTRY(2) void calls(void) {
  wipe(0); // expected-error {{'wipe' is private to domain '1', but 'calls' uses it from domain '2'}}
}

int *address(void) { return &secret; } // expected-error {{'address' uses it}}
int constant(void) { return pin; } // expected-error {{'constant' uses it}}
int dead(void) { return 0 && secret; } // expected-error {{'dead' uses it}}
int sized(void) { return sizeof(char[secret]); } // expected-error {{'sized' uses it}}
void bound(int n, int a[][secret]) {} // expected-error {{'bound' uses it}}

void cleans(void) {
  __attribute__((cleanup(wipe))) int x; // expected-error {{'cleans' uses it}}
}

int *pointer = &secret; // expected-error {{'pointer' uses it from the host}}
PRI_VAR(2) int *foreign = &secret; // expected-error {{'foreign' uses it from domain '2'}}
void (*hooks[])(int *) = {wipe}; // expected-error {{'hooks' uses it}}

void keeps(void) {
  static void (*hook)(int *) = wipe; // expected-error {{'keeps' uses it}}
}

extern int other_name __attribute__((alias("secret")));
int aliased(void) { return other_name; } // expected-error {{'aliased' uses it}}

int owns(void) {
  PRI_VAR(1) static int own; // expected-note {{'own' is marked PRI_VAR(1) here}}
  return own; // expected-error {{'owns' uses it}}
}

// The annotation counts even where it comes after the use.
extern int late;
int early(void) { return late; } // expected-error {{'early' uses it}}
PRI_VAR(1) int late; // expected-note {{'late' is marked PRI_VAR(1) here}}
