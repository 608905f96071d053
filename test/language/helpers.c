// Static and inline helpers work on private memory, inlined or not.
// RUN: %every_level %t %s

#include <assert.h>
#include <hive.h>

PRI_VAR(1) static int first[] = {1, 2, 3};
PRI_VAR(2) static int second[] = {10, 20, 30};

__attribute__((noinline)) static int sum(const int *values, int count) {
  return count ? *values + sum(values + 1, count - 1) : 0;
}

inline int last(const int *values) { return values[2]; }
extern int last(const int *values);

// The clones of a helper share its static locals.
static int next_ticket(void) {
  static int tickets;
  return ++tickets;
}

static int first_total(void) { return sum(first, 3); }

static int sum_alias(const int *, int) __attribute__((alias("sum")));
PRI_ENTRY(2) int through_alias(void) { return sum_alias(second, 3); }

// Only a table refers to this one.
static int middle(const int *values) { return values[1]; }
static int (*const selectors[])(const int *) = {middle, last};

PRI_ENTRY(1) int in_first(void) {
  return first_total() + last(first) + next_ticket();
}

PRI_ENTRY(2) int in_second(void) {
  return sum(second, 3) + last(second) + next_ticket();
}

PRI_ENTRY(2) int select_second(int which) { return selectors[which](second); }

int main(void) {
  int own[] = {100, 200, 300};
  assert(in_first() == 6 + 3 + 1);
  assert(in_second() == 60 + 30 + 2);
  assert(sum(own, 3) + last(own) + next_ticket() == 600 + 300 + 3);
  assert(select_second(0) == 20 && select_second(1) == 30);
  assert(selectors[0](own) == 200);
  assert(through_alias() == 60 && sum_alias(own, 3) == 600);
}
