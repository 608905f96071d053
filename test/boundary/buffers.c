// An entry works on private copies of the buffers that are annotated.
//
// RUN: %both
// RUN: %refused private | FileCheck %s --check-prefix=POINTER
// RUN: %refused private-string | FileCheck %s --check-prefix=POINTER
// RUN: %refused private-output | FileCheck %s --check-prefix=POINTER
// RUN: %refused private-in-array | FileCheck %s --check-prefix=POINTER
// RUN: %refused private-shared | FileCheck %s --check-prefix=POINTER
// RUN: %refused reaching-in | FileCheck %s --check-prefix=POINTER
// RUN: %refused negative | FileCheck %s --check-prefix=SIZE
// RUN: %refused product | FileCheck %s --check-prefix=SIZE
// RUN: %refused narrow-product | FileCheck %s --check-prefix=SIZE
// RUN: %refused elements | FileCheck %s --check-prefix=SIZE
//
// POINTER: ERROR: Hive: bad-pointer
// SIZE: ERROR: Hive: bad-size

#include "Inputs/case.h"

#include <errno.h>
#include <stdarg.h>
#include <wchar.h>

// The definition has other names, and no annotations.
PRI_ENTRY(1) int sum(HIVE_IN(count) const int *values, long count);
int sum(const int *v, long n) {
  int total = 0;
  for (long i = 0; i < n % 1024; i++)
    total += v[i];
  return total;
}

PRI_ENTRY(1)
int first(HIVE_IN(rows *columns) const void *data, size_t rows,
          size_t columns) {
  return data ? *(const char *)data : -1;
}

PRI_ENTRY(1)
int accept(HIVE_IN(a * b * b + 1) const char *data, unsigned a, unsigned b) {
  return 1;
}

PRI_ENTRY(1)
size_t length(HIVE_IN(n < 0 ? HIVE_STRING : n) const char *text, int n) {
  return n < 0 ? strlen(text) : n;
}

PRI_ENTRY(1) size_t wide(HIVE_IN(HIVE_STRING) const wchar_t *text) {
  return wcslen(text);
}

PRI_ENTRY(1) void fill(HIVE_OUT(*size) char *out, HIVE_INOUT(1) size_t *size) {
  memcpy(out, (char[]){'a', 'b', 'c'}, 3);
  *size = 3;
  errno = EDOM;
}

PRI_ENTRY(1) char *shout(HIVE_INOUT(HIVE_STRING) char *text) {
  *text -= 'a' - 'A';
  return strchr(text, ' ');
}

PRI_ENTRY(1) int last(HIVE_IN_STRINGS(HIVE_STRING) char **words) {
  while (words[1])
    *words++ = NULL;
  return **words;
}

PRI_ENTRY(1) int peek(HIVE_SHARED(n) const char *data, size_t n) {
  return data[0];
}

PRI_ENTRY(1) const char *same(HIVE_SHARED(1) const char *data) { return data; }

static char shared_text[] = "checked";
void tamper(void) { shared_text[0] = '!'; }

PRI_ENTRY(1) int is_stable(HIVE_IN(HIVE_STRING) const char *text) {
  char before = *text;
  tamper();
  return *(const volatile char *)text == before;
}

struct line {
  _Alignas(256) long value;
};

PRI_ENTRY(1) long aligned(HIVE_IN(1) const struct line *line, double scale) {
  volatile uintptr_t address = (uintptr_t)line;
  return address % 256 ? 0 : (long)((double)line->value * scale);
}

PRI_ENTRY(1) double total(HIVE_IN(HIVE_STRING) const char *kinds, ...) {
  va_list list;
  double result = 0;
  va_start(list, kinds);
  for (; *kinds; kinds++)
    result += *kinds == 'd' ? va_arg(list, double) : va_arg(list, int);
  va_end(list);
  return result;
}

PRI_ENTRY(1) __attribute__((weak)) int weak(HIVE_IN(1) const char *text) {
  return *text;
}

// Within a domain a call is plain, so its buffers may be private.
PRI_ENTRY(1) size_t from_inside(void) { return length(secret, -1); }
PRI_ENTRY(2) size_t from_other(void) { return length("four", -1); }

int main(int argc, char **argv) {
  static const int values[] = {1, 2, 3};
  CASE("private", first(SECRET, 1, 1) == 's');
  CASE("private-string", length(SECRET, -1) == 6);
  CASE("private-output", (fill(SECRET, &(size_t){3}), from_inside()));
  CASE("private-in-array", last((char *[]){SECRET, NULL}) == 's');
  CASE("private-shared", peek(SECRET, 1) == 's');
  CASE("reaching-in", peek("x", 1UL << 30) == 'x');
  CASE("negative", sum(values, -1) == 0);
  CASE("product", first("x", 1UL << 32, 1UL << 32) == 'x');
  CASE("narrow-product", accept("x", 1U << 30, 1U << 16));
  CASE("elements", sum(values, 1L << 62) == 0);

  assert(sum(values, 3) == 6 && sum(values, 0) == 0);
  assert(first("xy", 1, 2) == 'x' && first(NULL, -1, -1) == -1);
  assert(length("seven..", -1) == 7 && length("seven..", 2) == 2);
  assert(wide(L"wide") == 4);

  char out[] = "........";
  size_t size = 5;
  fill(out, &size);
  assert(size == 3 && errno == EDOM && memcmp(out, "abc", 3) == 0);
  assert(out[3] == (PROTECTED ? 0 : '.') && out[5] == '.');

  char words[] = "two words";
  assert(shout(words) == words + 3 && strcmp(words, "Two words") == 0);
  assert(last((char *[]){"a", "b", "c", NULL}) == 'c');
  assert(same(words) == words);
  assert(is_stable(shared_text) == PROTECTED);
  assert(aligned(&(struct line){21}, 2) == 42);
  assert(total("diiiiiiid", 0.5, 1, 2, 3, 4, 5, 6, 7, 0.25) == 28.75);
  assert(weak("w") == 'w');
  assert(from_inside() == 6 && from_other() == 4);
}
