// Host functions and callbacks get public copies, which end with the call.
//
// RUN: %both
// RUN: %refused unannotated | FileCheck %s --check-prefix=ACCESS
// RUN: %refused private-result | FileCheck %s --check-prefix=POINTER
//
// ACCESS: ERROR: Hive: access-violation
// POINTER: ERROR: Hive: bad-pointer

#include "Inputs/case.h"

static const char *seen;

HIVE_HOST size_t measure(HIVE_IN(HIVE_STRING) const char *text) {
  return strlen(seen = text);
}

HIVE_HOST void produce(HIVE_OUT(n) int *values, size_t n) {
  for (size_t i = 0; i < n; i++)
    values[i] += (int)i;
}

HIVE_HOST void overwrite(HIVE_INOUT(HIVE_STRING) char *text) {
  memset(text, 'x', strlen(text) + PROTECTED);
}

HIVE_HOST HIVE_SHARED(1) char *where(void) { return SECRET; }

static size_t through_helper(const char *text) { return measure(text); }

PRI_ENTRY(1) int call_host(void) {
  static int values[5000];
  char text[] = "abc";
  produce(values, 5000);
  overwrite(text);
  return values[4999] == 4999 && strcmp(text, "xxx") == 0 &&
         through_helper(secret) == 6;
}

PRI_ENTRY(2) size_t call_from_second(void) {
  char text[] = "second";
  return measure(text);
}

PRI_ENTRY(1) int read_result(void) { return *where(); }

// The library keeps the callback under a type of its own, with no annotations.
typedef int row_callback(int n, HIVE_IN_STRINGS(n) char **values,
                         HIVE_OUT(1) long *reply);
PRI_VAR(1) static int (*stored)(int, char **, long *);

PRI_ENTRY(1) void subscribe(row_callback *callback) { stored = callback; }
PRI_ENTRY(1) void subscribe_plainly(int (*callback)(int, char **, long *)) {
  stored = callback;
}

PRI_ENTRY(1) long publish(void) {
  char *values[] = {secret, NULL, "public"};
  long reply = 0;
  return stored ? stored(3, values, &reply) + reply : -1;
}

int on_row(int n, char **values, long *reply) {
  *reply = 40;
  return strcmp(values[0], "secret") == 0 && !values[1] ? 2 : 0;
}

PRI_ENTRY(1) int own_row(int n, char **values, long *reply) {
  return values[0] == secret;
}

PRI_ENTRY(1) size_t apply(size_t (*f)(HIVE_IN(HIVE_STRING) const char *)) {
  return f(secret);
}

size_t nested(const char *text) { return publish() + strlen(text); }

int main(int argc, char **argv) {
  CASE("unannotated", (subscribe_plainly(on_row), publish() == 42));
  CASE("private-result", read_result() == 's');

  assert(call_host());
  assert(*seen == (PROTECTED ? 0 : 's'));
  assert(call_from_second() == 6 && through_helper("host") == 4);

  subscribe(NULL);
  assert(publish() == -1);
  subscribe(own_row);
  assert(publish() == 1);
  subscribe(on_row);
  assert(publish() == 42 && apply(nested) == 48);
}
