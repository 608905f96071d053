// An entry accepts only the handles that its domain gave out and has not closed.
//
// RUN: %both
// RUN: %refused forged | FileCheck %s
// RUN: %refused inside | FileCheck %s
// RUN: %refused closed | FileCheck %s
// RUN: %refused other-type | FileCheck %s
// RUN: %refused in-array | FileCheck %s
// RUN: %refused kept | FileCheck %s
// RUN: %refused from-callback | FileCheck %s
//
// CHECK: ERROR: Hive: bad-handle

#include "Inputs/case.h"

#include <pthread.h>
#include <stdio.h>

typedef struct HIVE_HANDLE account account;
struct HIVE_HANDLE cursor;

struct account {
  long balance;
  char label[24];
};
struct cursor {
  long position;
};

PRI_ENTRY(1) account *open_account(long balance) {
  account *result = malloc(sizeof *result);
  result->balance = balance;
  return result;
}

PRI_ENTRY(1) void open_cursor(struct cursor **out) {
  *out = calloc(1, sizeof **out);
}

PRI_ENTRY(1) long balance(const account *a) { return a ? a->balance : -1; }

PRI_ENTRY(1) long total(HIVE_IN(n) account *const *all, int n) {
  return n ? balance(*all) + total(all + 1, n - 1) : 0;
}

PRI_ENTRY(1) HIVE_BORROWED(HIVE_STRING) const char *label(account *a) {
  snprintf(a->label, sizeof a->label, "%ld", a->balance);
  return a->label;
}

PRI_ENTRY(1)
int close_unless(HIVE_CLOSES_IF(result == 0) account *a, int busy) {
  return busy;
}

PRI_ENTRY(1) void destroy(HIVE_CLOSES account *a) { free(a); }

PRI_ENTRY(1) long visit(long (*callback)(account *)) {
  static account inner = {5};
  return callback(&inner);
}

PRI_ENTRY(1) long ask(account *(*callback)(void)) {
  return callback()->balance;
}

static account *kept;
long keep(account *a) { return balance(kept = a); }
account *forge(void) { return SECRET; }

static void *churn(void *unused) {
  account *open[300];
  for (int round = 0; round < 10; round++) {
    for (int i = 0; i < 300; i++)
      open[i] = open_account(i);
    for (int i = 0; i < 300; i++) {
      int which = i * 7 % 300;
      assert(strtol(label(open[which]), NULL, 10) == which);
      destroy(open[which]);
    }
  }
  return NULL;
}

int main(int argc, char **argv) {
  account *a = open_account(10), *b = open_account(20);
  struct cursor *cursor;
  open_cursor(&cursor);
  CASE("forged", (char)balance(SECRET) == 's');
  CASE("inside", balance((account *)((long *)a + 1)) || 1);
  CASE("closed", !close_unless(a, 0) && balance(a) == 10);
  CASE("other-type", balance((account *)cursor) == 0);
  CASE("in-array", total((account *[]){a, SECRET}, 2) != 10);
  CASE("kept", visit(keep) && balance(kept) == 5);
  CASE("from-callback", (char)ask(forge) == 's');

  assert(balance(a) == 10 && balance(NULL) == -1);
  assert(total((account *[]){a, b}, 2) == 30);
  const char *first = label(a);
  assert(strcmp(label(b), "20") == 0 && strcmp(first, "10") == 0);
  assert(close_unless(a, 1) && balance(a) == 10);
  assert(visit(keep) == 5);

  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    assert(pthread_create(&threads[i], NULL, churn, NULL) == 0);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  assert(balance(b) == 20);
}
