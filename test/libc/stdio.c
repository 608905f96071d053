// A domain shares the host's streams.
// RUN: %build_plain && %run_test < %s | FileCheck %s
// RUN: %build_domain && %run_test < %s | FileCheck %s
// RUN: %if pku %{ %build_domain -O2 -fbuiltin -D_FILE_OFFSET_BITS=64 -D_FORTIFY_SOURCE=2 %}
// RUN: %if pku %{ %run_test < %s | FileCheck %s %}
// RUN: not --crash %run %t assert 2>&1 | FileCheck %s --check-prefix=ASSERT

#include "check.h"

#include <unistd.h>

static void lines(void) {
  FILE *file = fopen(PRIVATE("lines"), PRIVATE("w+"));
  assert(fprintf(file, "%d %s\n%2000s\n", 12, PRIVATE("3.5x"), "wide") == 2009);
  assert(fwrite(PRIVATE("a\0b\n"), 2, 2, file) == 2);
  rewind(file);

  int number;
  double real;
  char line[8], *wide = NULL;
  size_t room = 0;
  assert(getc_unlocked(file) == '1' && ungetc('1', file) == '1');
  assert(fscanf(file, "%d%lf", &number, &real) == 2);
  assert(number == 12 && real == 3.5 && fscanf(file, "%d", &number) == 0);
  assert_text(fgets(line, sizeof line, file), "x\n");
  assert(getline(&wide, &room, file) == 2001 && room > 2001);
  assert_text(wide + 1996, "wide\n");
  assert(fgets(line, sizeof line, file) && memcmp(line, "a\0b\n", 5) == 0);
  assert(!fgets(line, sizeof line, file) && getline(&wide, &room, file) == -1);
  assert(fscanf(file, "%d", &number) == EOF && fclose(file) == 0);
}

static void blocks(void) {
  enum { SIZE = 200003 };
  char *written = malloc(SIZE), *copy = malloc(2 * SIZE);
  for (int i = 0; i < SIZE; i++)
    written[i] = i % 251;
  FILE *file = fopen("blocks", "w+");
  assert(fwrite(written, SIZE, 1, file) == 1);
  rewind(file);
  assert(fread(copy, 2, SIZE, file) == SIZE / 2 && feof(file));
  assert(memcmp(copy, written, SIZE - 1) == 0);
}

void test(const char *argument) {
  // ASSERT-DAG: !*argument
  // ASSERT-DAG: {{stdio.c:( test: )?}}[[#@LINE+1]]
  assert(!*argument);
  lines();
  blocks();

  char word[16];
  assert(scanf("// A %15s", word) == 1);
  printf("%s %.1f ", word, 0.5);
  putchar_unlocked('|');
  puts(PRIVATE(" end"));
  fflush(stdout);
  dprintf(STDOUT_FILENO, "%s again\n", word);
  // CHECK: {{^}}domain 0.5 | end
  // CHECK-NEXT: {{^}}domain again
}
