// _FORTIFY_SOURCE keeps its checks on private memory.
// REQUIRES: pku
// RUN: %build_plain -fbuiltin -O2 -D_FORTIFY_SOURCE=2 && %run_test < %s
// RUN: not --crash %run %t count 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: %build_domain -fbuiltin -O2 -D_FORTIFY_SOURCE=1 && %run_test < %s
// RUN: %build_domain -fbuiltin -O2 -D_FORTIFY_SOURCE=2 && %run_test < %s
// RUN: %build_domain -fbuiltin -O2 -D_FORTIFY_SOURCE=3 && %run_test < %s
// RUN: not --crash %run %t memcpy 2>&1 | FileCheck %s
// RUN: not --crash %run %t heap 2>&1 | FileCheck %s
// RUN: not --crash %run %t strcat 2>&1 | FileCheck %s
// RUN: not --crash %run %t sprintf 2>&1 | FileCheck %s
// RUN: not --crash %run %t snprintf 2>&1 | FileCheck %s
// RUN: not --crash %run %t read < %s 2>&1 | FileCheck %s
// RUN: not --crash %run %t fgets < %s 2>&1 | FileCheck %s
// RUN: not --crash %run %t count 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: not --crash %run %t count-host 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: not --crash %run %t gap 2>&1 | FileCheck %s --check-prefix=GAP
// CHECK: *** buffer overflow detected ***
// COUNT: *** %n in writable segment detected ***
// GAP: *** invalid %N$ use detected ***

#include "check.h"

#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma clang diagnostic ignored "-Wformat"

// Not every version of the headers has Clang call these.
ssize_t __read_chk(int fd, void *buffer, size_t size, size_t room);
char *__fgets_chk(char *line, size_t room, int size, FILE *stream);

static const char *mode;
static bool is(const char *name) { return strcmp(mode, name) == 0; }

// Eight bytes fit. The mode of this name gets one more.
static size_t size_for(const char *name) { return 8 + is(name); }

static const char *text_for(const char *name) {
  return is(name) ? "12345678" : "1234567";
}

void test(const char *argument) {
  mode = argument;
  char buffer[8], source[16] = "1234567";
  assert_text(memcpy(buffer, source, size_for("memcpy")), "1234567");
  char *block = malloc(size_for("never"));
  assert_text(memcpy(block, source, size_for("heap")), "1234567");
  buffer[0] = '\0';
  assert_text(strcat(buffer, text_for("strcat")), "1234567");
  assert(sprintf(buffer, "%.9s", text_for("sprintf")) == 7);
  assert(snprintf(buffer, size_for("snprintf"), "%s!", source) == 8);

  int count = 0;
  char *host =
      mmap(NULL, 8, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sprintf(buffer,
          is("count")        ? PRIVATE("ab%n")
          : is("count-host") ? strcpy(host, "ab%n")
                             : "ab%n",
          &count);
  assert(count == 2);
  sprintf(buffer, is("gap") ? "%2$d" : "%2$d%1$d", 1, 2);
  assert_text(buffer, "21");

  assert(__read_chk(STDIN_FILENO, buffer, size_for("read"), 8) == 8);
  assert(__fgets_chk(buffer, 8, size_for("fgets"), stdin) == buffer);
  assert_text(buffer, "IFY_SOU");
}
