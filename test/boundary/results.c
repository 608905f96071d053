// Results that point into a domain reach the host as loans or as gifts.
//
// UNSUPPORTED: as-instances
// RUN: %both
// RUN: %refused unannotated | FileCheck %s --check-prefix=ACCESS
// RUN: %refused not-a-block | FileCheck %s --check-prefix=FREE
// RUN: %refused not-shared | FileCheck %s --check-prefix=POINTER
//
// ACCESS: ERROR: Hive: access-violation
// FREE: ERROR: Hive: invalid-free
// POINTER: ERROR: Hive: bad-pointer

#include "Inputs/case.h"

#include <stdio.h>

PRI_VAR(1) static char names[2][200] = {"zero", "one"};
HIVE_HOST int public_count;

PRI_ENTRY(1) size_t name_size(int i) { return strlen(names[i]) + 1; }
PRI_ENTRY(1) HIVE_BORROWED(name_size(i)) const void *name(int i) {
  public_count++;
  return i < 0 ? NULL : names[i];
}

PRI_ENTRY(1) void rename_first(int length) { memset(names[0], 'x', length); }

PRI_ENTRY(1)
HIVE_BORROWED(HIVE_STRING) char *look_up(HIVE_IN(HIVE_STRING) const char *key) {
  return *key == 'p' ? "public" : names[*key - '0'];
}

PRI_ENTRY(1)
void get(HIVE_BORROWED(*size) const char **text, HIVE_OUT(1) int *size) {
  *size = 4;
  if (text)
    *text = names[1];
}

// A library's own allocator, which keeps a header before each block.
PRI_ENTRY(1) HIVE_OWNED char *allocate(size_t size) {
  size_t *block = malloc(sizeof size + size);
  *block = size;
  return (char *)(block + 1);
}

PRI_ENTRY(1) size_t release(HIVE_SHARED(1) char *memory) {
  size_t *block = (size_t *)memory - 1, size = *block;
  free(block);
  return size;
}

PRI_ENTRY(1) int fail(int code, HIVE_OWNED char **message) {
  if (code)
    snprintf(*message = malloc(32), 32, "error %d", code);
  return code;
}

PRI_VAR(1) static int *board;
PRI_ENTRY(1) HIVE_SHARED(1) int *open_board(void) {
  return board = hive_shared_alloc(sizeof *board);
}
PRI_ENTRY(1) void bump_board(void) { ++*board; }

// The host gets a stand-in, where the library would give it private memory.
PRI_ENTRY(1) char *scratch(int i) { return memset(names[i], 0, 8); }
HIVE_WRAPS(scratch) static char *public_scratch(int i) {
  return hive_shared_for(names[i], 8);
}

PRI_ENTRY(1) HIVE_OWNED char *not_a_block(void) { return secret; }
PRI_ENTRY(1) HIVE_SHARED(1) char *not_shared(void) {
  return (char *)secret_address();
}

int main(int argc, char **argv) {
  CASE("unannotated", *(char *)SECRET == 's');
  CASE("not-a-block", *not_a_block() == 's');
  CASE("not-shared", not_shared());

  const char *zero = name(0), *one = name(1);
  assert(strcmp(zero, "zero") == 0 && strcmp(one, "one") == 0);
  assert(name(0) == zero && !name(-1) && public_count == 4);
  rename_first(150);
  assert(strlen(name(0)) == 150 && strcmp(one, "one") == 0);

  char key[] = "0";
  zero = look_up(key);
  key[0] = '1';
  assert(strcmp(look_up(key), "one") == 0 && *zero == 'x');
  assert(strcmp(look_up("p"), "public") == 0);

  int size;
  get(NULL, &size);
  get(&one, &size);
  assert(size == 4 && strcmp(one, "one") == 0);

  for (size_t bytes = 1; bytes < 1 << 20; bytes *= 5)
    assert(release(memset(allocate(bytes), 1, bytes)) == bytes);
  char *message = NULL;
  assert(fail(0, &message) == 0 && !message);
  assert(fail(7, &message) == 7 && strcmp(message, "error 7") == 0);
  free(message);

  int *cell = open_board();
  *cell = 41;
  bump_board();
  assert(*cell == 42);
  free(cell);

  strcpy(scratch(1), "written");
  assert(*scratch(1) == 0);
}
