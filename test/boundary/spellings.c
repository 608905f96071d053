// Annotations hold however the entry is declared, and pointers into copies and
// blocks come out right at their edges.
//
// RUN: %both
// RUN: %refused alias | FileCheck %s --check-prefix=POINTER
// RUN: %refused typeof | FileCheck %s --check-prefix=POINTER
// RUN: %refused array | FileCheck %s --check-prefix=POINTER
// RUN: %refused cast | FileCheck %s --check-prefix=SIZE
//
// POINTER: ERROR: Hive: bad-pointer
// SIZE: ERROR: Hive: bad-size

#include "Inputs/case.h"

PRI_ENTRY(1) int target(const char *text) { return *text; }
PRI_ENTRY(1)
int alias(HIVE_IN(1) const char *) __attribute__((alias("target")));

int model(HIVE_IN(1) const char *);
PRI_ENTRY(1) __typeof__(model) like_model;
int like_model(const char *text) { return *text; }

PRI_ENTRY(1) int array(int n, HIVE_IN(n) const char text[n]) { return *text; }

PRI_ENTRY(1)
int area(HIVE_IN((long)(side * side)) const char *data, unsigned side) {
  return *data;
}

PRI_ENTRY(1) HIVE_OWNED char *clone(HIVE_IN(n) const char *data, size_t n) {
  return memcpy(malloc(n), data, n);
}

PRI_ENTRY(1) HIVE_OWNED char *shrunk(void) {
  return realloc(memset(malloc(64), 'x', 64), 50);
}

PRI_ENTRY(1)
long parse(HIVE_IN(HIVE_STRING) const char *text, HIVE_OUT(1) char **end) {
  return strtol(text, end, 10);
}

PRI_ENTRY(1)
HIVE_BORROWED(HIVE_STRING) char *keep(HIVE_IN_STRINGS(1) char **words) {
  return strdup(*words);
}

typedef size_t hook(HIVE_IN(HIVE_STRING) const char *);
PRI_VAR(1) static hook *current;

PRI_ENTRY(1) hook *swap_hook(hook *next) {
  hook *old = current;
  current = next;
  return old;
}

size_t host_hook(const char *text) { return *text; }

int main(int argc, char **argv) {
  CASE("alias", alias(SECRET) == 's');
  CASE("typeof", like_model(SECRET) == 's');
  CASE("array", array(1, SECRET) == 's');
  CASE("cast", area("x", 1U << 31) == 'x');

  assert(alias("a") == 'a' && like_model("b") == 'b' && array(1, "c") == 'c');
  static const char text[129] = "12 and more";
  for (size_t n = 1; n <= 128; n++) {
    char *copy = clone(text, n);
    assert(copy != text + n && memcmp(copy, text, n) == 0);
    free(copy);
  }
  assert(!PROTECTED || shrunk()[55] == 0);

  char *end;
  assert(parse(text, &end) == 12 && end == text + 2);
  char *one = keep((char *[]){"one"}), *two = keep((char *[]){"two"});
  assert(strcmp(one, "one") == 0 && strcmp(two, "two") == 0);
  swap_hook(host_hook);
  assert(swap_hook(NULL) == host_hook);
}
