// RUN: %verify -fplugin-arg-hive-domain=db '-fplugin-arg-hive-entry=db_*' %s

#include <hive.h>

int rows; // expected-note {{-fhive-domain= makes 'rows' a PRI_VAR(db)}}

HIVE_HOST int count(void) {
  return rows; // expected-error {{'rows' is private to domain 'db', but 'count' uses it from the host}}
}

PRI_VAR(crypto) int key; // expected-note {{'key' is marked PRI_VAR(crypto) here}}

static int peek(void) { // expected-note {{-fhive-domain= makes 'peek' a PRI_FUN(db)}}
  return key; // expected-error {{'key' is private to domain 'crypto', but 'peek' uses it from domain 'db'}}
}

void step(void) {} // expected-note {{-fhive-domain= makes 'step' a PRI_FUN(db)}}
// expected-error@+1 {{'db_step' is PRI_ENTRY(db), but it is an alias of 'step', which is not}}
void db_step(void) __attribute__((alias("step")));

int *sizes = (int[]){1, 2};
// expected-error@+2 {{this compound literal would belong to domain 'db', unlike 'shared'}}
// expected-note@+1 {{make it a named variable, marked HIVE_HOST}}
HIVE_HOST int *shared = (int[]){1, 2};
