// RUN: %verify %s

#include <hive.h>

void locals(void) {
  // expected-note@+1 {{locals belong to the domain of their function}}
  PRI_VAR(1) int x; // expected-error {{PRI_VAR cannot be applied to a local variable}}
}

// expected-note@+1 {{parameters belong to the domain of their function}}
void parameter(PRI_VAR(1) int x); // expected-error {{PRI_VAR cannot be applied to a parameter}}

struct account {
  // expected-note@+1 {{an object has one owner}}
  PRI_VAR(1) int pin; // expected-error {{PRI_VAR cannot be applied to a field}}
};

// expected-note@+1 {{annotate each variable or function}}
PRI_VAR(1) typedef int secret_t; // expected-error {{PRI_VAR cannot be applied to a type}}

// expected-note@+1 {{annotate each variable or function}}
struct HIVE_HOST tagged { // expected-error {{HIVE_HOST cannot be applied to a type}}
  int x;
};

// expected-note@+1 {{only functions and variables}}
enum { RED PRI_VAR(1) }; // expected-error {{PRI_VAR cannot be applied to this declaration}}

// expected-note@+1 {{use PRI_FUN, or PRI_ENTRY}}
PRI_VAR(1) void function(void); // expected-error {{PRI_VAR cannot be applied to a function}}

// expected-note@+1 {{use PRI_VAR}}
PRI_ENTRY(1) void (*pointer)(void); // expected-error {{PRI_ENTRY cannot be applied to a variable}}

// expected-note@+1 {{make it a named variable, marked PRI_VAR(1)}}
PRI_VAR(1) char *key = (char[32]){0}; // expected-error {{compound literal would belong to the host, unlike 'key'}}

// expected-note@+1 {{make it a named variable}}
PRI_VAR(1) int *count = &(int){0}; // expected-error {{compound literal would belong to the host}}

struct record {
  int id;
  char key[8];
  _Complex float phase;
};
// expected-note@+2 {{make it a named variable}}
// expected-error@+1 {{compound literal would belong to the host}}
PRI_VAR(1) char *decayed = (struct record){0}.key;
// expected-note@+2 {{make it a named variable}}
// expected-error@+1 {{compound literal would belong to the host}}
PRI_VAR(1) char *element = &(struct record){0}.key[1];
// expected-note@+2 {{make it a named variable}}
// expected-error@+1 {{compound literal would belong to the host}}
PRI_VAR(1) int *field[] = {&(struct record){0}.id};
// expected-note@+2 {{make it a named variable}}
// expected-error@+1 {{compound literal would belong to the host}}
PRI_VAR(1) float *part = &__imag__(struct record){0}.phase;

PRI_VAR(1) unsigned long measured = sizeof((int[]){1, 2});
PRI_VAR(1) const int *public_table = (const int[]){1, 2};
