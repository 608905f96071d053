// The string routines give the right answer wherever in a page their operands
// lie, and never touch the next page or the one before. string-widths.test runs
// this with EXHAUSTIVE, for each version of the x86-64 routines.
// RUN: %build_domain && %run_test

#include "check.h"

#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

enum { PAGE = 4096, REGION = 65536 };

static char *one, *two;
static unsigned seed = 1;

static char *guarded_region(void) {
  char *start =
      mmap(NULL, 3 * REGION, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  assert(mprotect(start + REGION, REGION, PROT_READ | PROT_WRITE) == 0);
  return start + REGION;
}

// Around it lie bytes that a careless routine would take for its own.
static void write_string(char *region, char *string, size_t length) {
  for (ptrdiff_t i = -70; i < (ptrdiff_t)length + 70; i++)
    if (string + i >= region && string + i < region + REGION)
      string[i] = i >= 0 && (size_t)i < length ? "abcdefg\xe9"[i % 8]
                                               : "#\0a"[(i + 72) % 3];
  string[length] = '\0';
}

static void search(char *s, size_t length, size_t at) {
  assert(strlen(s) == length && strnlen(s, SIZE_MAX) == length);
  assert(strnlen(s, at) == at && memchr(s, 0, SIZE_MAX) == s + length);
  assert(strchr(s, 0) == s + length && strrchr(s, 0) == s + length);
  assert(!strchr(s, '#') && !strrchr(s, '#') && !memchr(s, '#', length + 1));
  assert(!memrchr(s, '#', length + 1) && strchrnul(s, '#') == s + length);
  assert(strcspn(s, "#") == length && strcspn(s, "") == length);
  assert(!strspn(s, "") && !strstr(s, "#a") && !strstr(s, "abd"));
  if (at == length)
    return;

  char old = s[at];
  s[at] = '#';
  assert(strchr(s, '#' + 256) == s + at && strrchr(s, '#') == s + at);
  assert(memchr(s, '#', at + 1) == s + at && !memchr(s, '#', at));
  assert(memrchr(s, '#', length) == s + at && !memrchr(s, '#', at));
  assert(strcspn(s, "#") == at && strcspn(s, "\xff#") == at);
  assert(strcspn(s, "xy#") == at && strcspn(s, "0123456789ABCDEF#") == at);
  assert(strspn(s, "\xe9gfedcba") == at && strpbrk(s, "#") == s + at);
  assert(strspn(s, "01234567\xe9gfedcba") == at);
  assert(strspn(s, "012345678\xe9gfedcba") == at);
  assert(strstr(s, s + at) == s + at && strstr(s, "") == s);
  assert(strstr(s, s + at / 2) == s + at / 2);
  for (size_t start = at - at % 5; start <= at; start += 2) {
    assert(memmem(s, length, s + start, at - start + 1) == s + start);
    assert(memmem(s, at + 1, s + start, at - start + 1) == s + start);
    assert(!memmem(s, at, s + start, at - start + 1));
  }
  assert(memmem(s, length, s + at / 2, length - at / 2) == s + at / 2);
  char final = s[length - 1];
  s[length - 1] = '#';
  assert(strchr(s, '#') == s + at && strrchr(s, '#') == s + length - 1);
  s[length - 1] = final;
  s[at] = old;
}

static void compare(char *s, char *t, size_t length, size_t at) {
  assert(!strcmp(s, t) && !strncmp(s, t, SIZE_MAX) && !strcasecmp(s, t));
  assert(!memcmp(s, t, length + 1));
  if (at == length)
    return;
  char old = t[at];
  for (const char *other = "\xc9{`"; true; other++) {
    t[at] = *other;
    int difference = (unsigned char)old - (unsigned char)*other;
    assert(strcmp(s, t) == difference && strcmp(t, s) == -difference);
    assert(strncmp(s, t, at + 1) == difference && !strncmp(s, t, at));
    assert(strcasecmp(s, t) == difference && !strncasecmp(s, t, at));
    assert(memcmp(s, t, length) == difference && !memcmp(s, t, at));
    if (!*other)
      break;
  }
  t[at] = toupper((unsigned char)old);
  assert(!strcasecmp(s, t) && !strncasecmp(t, s, length));
  t[at] = old;
}

static bool is_filled(const char *bytes, size_t size, char value) {
  while (size && bytes[size - 1] == value)
    size--;
  return !size;
}

static void copy(char *s, char *t, size_t length, size_t at) {
  memset(t, '!', length + 1);
  assert(strncpy(t, s, at) == t && !memcmp(t, s, at) && t[at] == '!');
  assert(stpncpy(t, s + at, length) == t + length - at && t[length] == '!');
  assert(!memcmp(t, s + at, length - at) && is_filled(t + length - at, at, 0));
  memset(t, '!', length + 1);
  assert(stpcpy(t, s + at) == t + length - at && !strcmp(t, s + at));
  assert(is_filled(t + length - at + 1, at, '!'));
  memset(t, '!', length + 1);
  assert(strcpy(t, s) == t && !memcmp(t, s, length + 1));

  memset(t + at, '!', length - at + 1);
  t[at] = '\0';
  assert(strcat(t, s + at) == t && !memcmp(t, s, length + 1));
  memset(t, '!', length + 1);
  t[0] = '\0';
  assert(strncat(t, s, at) == t && !memcmp(t, s, at) && !t[at]);
  assert(is_filled(t + at + 1, length - at, '!'));
  assert(strncat(t, s + at, SIZE_MAX) == t && !memcmp(t, s, length + 1));
}

// Without a terminator, the size alone keeps these inside the page.
static void unterminated(char *end, char *other_end, size_t size) {
  char *s = memset(end - size, 'x', size), *t = other_end - size;
  assert(strnlen(s, size) == size && !memchr(s, 0, size));
  assert(stpncpy(t, s, size) == other_end && !memrchr(s, 0, size));
  assert(!strncmp(s, t, size) && !strncasecmp(s, t, size));
  assert(!memcmp(s, t, size) && !memmem(s, size, "xy", 2));
  // Either operand alone may be the one at the end.
  char *inner = memcpy(t - 1 - size % 131, s, size);
  assert(!strncmp(s, inner, size) && !strncmp(inner, s, size));
  assert(!memcmp(s, inner, size) && !memcmp(inner, s, size));
  inner[0] = '\0';
  assert(strlen(strncat(inner, s, size)) == size);
}

// Nearly every position begins like the part that is sought.
static void repetitive(char *s) {
  enum { LENGTH = 40000, PART = 3000 };
  memset(s, 'a', LENGTH);
  strcpy(s + LENGTH, "b");
  char *part = strcpy(s + LENGTH + 2, s + LENGTH - PART);
  assert(strstr(s, part) == s + LENGTH - PART);
  assert(memmem(s, LENGTH + 1, part, PART + 1) == s + LENGTH - PART);
  s[LENGTH] = 'c';
  assert(!strstr(s, part));
  part[PART / 2] = 'b';
  assert(!memmem(s, LENGTH, part, PART));
  s[LENGTH - PART] = 'b';
  assert(memmem(s, LENGTH, part, PART) == s + LENGTH - PART - PART / 2);
}

static char *place(char *region, unsigned how, size_t length) {
  switch (how) {
  case 0:
    return region;
  case 1:
    return region + REGION - length - 1;
  case 2: // Across the edge of a page.
    return region + 6 * PAGE - rand_r(&seed) % (length + 1);
  default:
    return region + rand_r(&seed) % PAGE;
  }
}

static void check(char *s, char *t, size_t length) {
  write_string(one, s, length);
  write_string(two, t, length);
  size_t at =
      rand_r(&seed) % 3 ? rand_r(&seed) % (length + 1) : length - !!length;
  search(s, length, at);
  compare(s, t, length, at);
  copy(s, t, length, at);
  // The bytes on either side of the copy are still write_string's.
  assert(t == two || t[-1] == 'a');
  assert(t + length + 1 == two + REGION ||
         t[length + 1] == "#\0a"[(length + 1) % 3]);
}

// Each length, at each distance before a page that is open and one that is not,
// which covers each alignment too.
static void every_place(void) {
  enum { MAX_LENGTH = 430, MAX_GAP = 128 };
  for (size_t length = 0; length <= MAX_LENGTH; length++) {
    for (size_t gap = 0; gap <= MAX_GAP; gap++) {
      size_t end = REGION - length - 1 - gap;
      check(one + end, place(two, rand_r(&seed) % 4, length), length);
      check(place(one, rand_r(&seed) % 4, length), two + end, length);
    }
    for (size_t before = 0; before <= length; before++)
      check(one + PAGE - before, two + PAGE - rand_r(&seed) % (length + 1),
            length);
    unterminated(one + REGION, two + REGION, length);
  }
}

#ifndef EXHAUSTIVE
#define EXHAUSTIVE false
#endif

void test(const char *argument) {
  one = guarded_region();
  two = guarded_region();
  size_t longest = EXHAUSTIVE ? 5 * PAGE : 1100, steps = EXHAUSTIVE ? 64 : 4;
  for (size_t length = 0; length <= longest; length += 1 + length / steps) {
    for (unsigned how = 0; how < 16; how++)
      check(place(one, how % 4, length), place(two, how / 4, length), length);
    unterminated(one + REGION, two + REGION, length);
  }
  if (EXHAUSTIVE)
    every_place();
  repetitive(one);
}
