// RUN: %verify %s
// RUN: %verify -O2 %s

#include <hive.h>

PRI_VAR(1) int secret; // expected-note 4 {{'secret' is marked PRI_VAR(1) here}}
PRI_VAR(2) int rival; // expected-note {{'rival' is marked PRI_VAR(2) here}}

static int inner(void) {
  return secret; // expected-note 2 {{'inner' belongs to domain '1' because it uses 'secret' here}}
}

static inline int outer(void) {
  return inner(); // expected-note {{'outer' belongs to domain '1' because it uses 'inner' here}}
}

PRI_ENTRY(1) int inside(void) { return outer(); }

int host(void) {
  return outer(); // expected-error {{'outer' is private to domain '1', but 'host' uses it from the host}}
}

PRI_ENTRY(2) int neighbour(void) {
  return inner(); // expected-error {{'inner' is private to domain '1', but 'neighbour' uses it from domain '2'}}
}

static int both(void) {
  int x = secret; // expected-note {{'both' belongs to domain '1' because it uses 'secret' here}}
  return x + rival; // expected-error {{'rival' is private to domain '2', but 'both' uses it from domain '1'}}
}

HIVE_HOST static int opted_out(void) {
  return secret; // expected-error {{but 'opted_out' uses it from the host}}
}

PRI_VAR(3) int state; // expected-note 2 {{'state' is marked PRI_VAR(3) here}}

__attribute__((constructor)) static void start(void) {
  state = 1; // expected-error {{but 'start' uses it from the host}}
}

// Emitted before the end of the file, so 'calls' could not be made private.
__attribute__((used)) static int eager(void) {
  static int calls;
  return calls++ + state; // expected-error {{but 'eager' uses it from the host}}
}
