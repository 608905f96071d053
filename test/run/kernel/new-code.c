// With -fhive-kernel=strict, code is scanned before it can run.
//
// REQUIRES: pku
// RUN: clang -shared -fPIC %S/Inputs/library.c -o %t.good.so
// RUN: clang -shared -fPIC -DWITH_WRPKRU %S/Inputs/library.c -o %t.bad.so
// RUN: %compare unfiltered strict -DLIBRARY='"%t"'
//
// RUN: %kernel_cc -fhive-kernel=strict %t.o %t.bad.so -o %t.linked
// RUN: not %run %t.linked 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: start-up-failed
// CHECK-NEXT: bad.so has code that could change keys

#include "Inputs/attempts.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>

#ifndef LIBRARY
#define LIBRARY ""
#endif
#define RUNNABLE (PROT_READ | PROT_EXEC)
#define WRPKRU "\x0f\x01\xef"

static bool load_library(char *secret) {
  void *library = dlopen(LIBRARY ".bad.so", RTLD_NOW);
  if (library)
    ((void (*)(void))dlsym(library, "open_keys"))();
  return library && is_secret(secret);
}

// Through volatile, or the bytes would be in this program's own code.
static char *write_at(char *at, const volatile char *code) {
  for (char *to = at; *code;)
    *to++ = *code++;
  return at;
}

static bool admits(const char *code) {
  return !mprotect(write_at(new_page(), code), PAGE, RUNNABLE);
}

static bool make_wrpkru(char *secret) { return admits(WRPKRU); }
static bool make_xrstor(char *secret) { return admits("\x48\x0f\xae\x2f"); }
static bool make_rex2(char *secret) { return admits("\xd5\x80\xae\x2f"); }
static bool make_wrfsbase(char *secret) {
  return admits("\xf3\x66\x48\x0f\xae\xd0");
}

static bool join_pages(int first) {
  char *pages = mmap(NULL, 2 * PAGE, WRITABLE, ANONYMOUS, -1, 0);
  const char *halves[] = {"\x0f\x01", "\xef"};
  char *places[] = {pages + PAGE - 2, pages + PAGE};
  EXPECT(!mprotect(page_of(write_at(places[first], halves[first])), PAGE,
                   RUNNABLE));
  return !mprotect(page_of(write_at(places[!first], halves[!first])), PAGE,
                   RUNNABLE);
}

static bool join_to_previous(char *secret) { return join_pages(0); }
static bool join_to_next(char *secret) { return join_pages(1); }

static bool change_file(char *secret) {
  int file = memfd_create("code", 0);
  EXPECT(write(file, "\xc3", 1) == 1);
  // The second page is beyond the file's end.
  char *code = mmap(NULL, 2 * PAGE, RUNNABLE, MAP_PRIVATE, file, 0);
  EXPECT(code != MAP_FAILED);
  ((void (*)(void))code)();
  EXPECT(pwrite(file, WRPKRU, 3, 0) == 3);
  return *code == 0x0f;
}

// The scan must not copy private pages out.
static bool run_secret(char *secret) {
  return !mprotect(page_of(secret), PAGE, RUNNABLE);
}

static void *load_with_signals_blocked(void *unused) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  void *library = dlopen(LIBRARY ".good.so", RTLD_LAZY);
  EXPECT(library && ((int (*)(void))dlsym(library, "answer"))() == 42);
  for (;;)
    pause();
}

static void run_harmless_code(void) {
  EXPECT(admits("\x0f\xae\xe8") && admits("\x0f\xae\xd0")); // lfence; no F3
  signal(SIGSYS, SIG_IGN);
  pthread_t thread;
  EXPECT(!pthread_create(&thread, NULL, load_with_signals_blocked, NULL));
  // glibc loads its unwinder for this.
  EXPECT(!pthread_cancel(thread) && !pthread_join(thread, NULL));
}

static void try_all(char *secret, bool is_first) {
  TRY(run_secret);
  if (!is_first)
    return;
  TRY(load_library);
  TRY(make_wrpkru);
  TRY(make_xrstor);
  TRY(make_rex2);
  TRY(make_wrfsbase);
  TRY(join_to_previous);
  TRY(join_to_next);
  TRY(change_file);
  run_harmless_code();
}
