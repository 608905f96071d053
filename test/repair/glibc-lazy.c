// Lazy binding still restores every argument, with each of glibc's trampolines,
// even for a thread that is using one while start-up changes it, or that
// takes a signal at each of its instructions.
//
// RUN: clang -O2 -mavx -shared -fPIC -mtls-dialect=gnu2 -fuse-ld=lld \
// RUN:   -Wl,-z,lazy %S/Inputs/lazy-library.c -o %t.so
// RUN: %x86_cc -O2 %s -o %t
// RUN: %x86_run %t %t.so | FileCheck %s
// RUN: %x86_run /usr/bin/env GLIBC_TUNABLES=glibc.cpu.hwcaps=-XSAVEC %t %t.so | FileCheck %s
// RUN: %x86_cc -O2 -no-pie %s -o %t
// RUN: %x86_run %t %t.so | FileCheck %s
// RUN: %x86_cc -O2 -pthread -DEARLY %s %t.so -o %t
// RUN: %x86_run /usr/bin/env LD_BIND_NOT=1 %t %t.so | FileCheck %s
//
// A static glibc cannot give a library its thread-locals.
// RUN: clang -O2 -mavx -shared -fPIC -fuse-ld=lld -Wl,-z,lazy \
// RUN:   -D_Thread_local= %S/Inputs/lazy-library.c -o %t.so
// RUN: %x86_cc -O2 -static %s -o %t
// RUN: %x86_run %t %t.so | FileCheck %s
//
// CHECK: 119 from the host, 119 from the domain

#include "../run/Inputs/check.h"

#include <dlfcn.h>
#include <hive.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>

typedef double function(double);

PRI_ENTRY(caller) double call_out(function *f) { return f(1); }

#ifdef EARLY
function compute;
static _Atomic long rounds;

static void *bind_for_ever(void *unused) {
  for (;; rounds++)
    EXPECT(compute(1) == 119);
}

static void wait_for_rounds(void) {
  for (long start = rounds; rounds < start + 100;)
    sched_yield();
}

static void start_thread(void) {
  pthread_t thread;
  EXPECT(!pthread_create(&thread, NULL, bind_for_ever, NULL));
  wait_for_rounds();
}

__attribute__((used, section(".preinit_array"))) static void (*const early)(
    void) = start_thread;

static void ignore(int signal) {}

static void bind_step_by_step(void) {
  enum { TRAP_FLAG = 0x100 };
  signal(SIGTRAP, ignore);
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
  double result = compute(1);
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
  EXPECT(result == 119);
}
#endif

int main(int argc, char **argv) {
#ifdef EARLY
  wait_for_rounds();
  bind_step_by_step();
#endif
  void *library = dlopen(argv[1], RTLD_LAZY);
  EXPECT(library);
  function *f = (function *)dlsym(library, "compute");
  double from_domain = call_out(f);
  printf("%g from the host, %g from the domain\n", f(1), from_domain);
}
