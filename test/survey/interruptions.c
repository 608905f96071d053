// Steps and calls that do not simply finish, and one that no survey can see.
// RUN: %hive_cc -O2 -fno-builtin -Wno-hive-escape -fhive-survey %s -o %t
// RUN: env HIVE_OPTIONS=external_symbolizer_path= %run %t 2> %t.log \
// RUN:   | FileCheck %s --check-prefixes=OUT%if pku %{,EFAULT%}
// RUN: FileCheck %s < %t.log
// CHECK: SURVEY: Hive: 5 distinct violations

#include <errno.h>
#include <hive.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME __attribute__((noinline, disable_tail_calls))
#define LARGE 20000

static sigjmp_buf way_back;
static void (*volatile private_function)(void);

HIVE_HOST FRAME static void jump(int number) { siglongjmp(way_back, 1); }
PRI_FUN(a) static void call_jump(void) { jump(0); }

PRI_ENTRY(a) char *get_a(void) {
  private_function = call_jump;
  return memset(malloc(LARGE), 'a', LARGE);
}
PRI_ENTRY(b) char *get_b(void) { return calloc(LARGE, 1); }
PRI_ENTRY(b) int last_of(const char *block) { return block[LARGE - 1]; }

// On x86-64 one instruction reaches both domains.
// CHECK-DAG: READ by the host of domain a, {{.*}} in between
// CHECK-DAG: WRITE by the host of domain b, {{.*}} in between
FRAME void between(char *to, const char *from, size_t size) {
#ifdef __x86_64__
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
#else
  memcpy(to, from, size);
#endif
}

// Here it then crashes, and the program's handler leaves the step.
// CHECK: READ by the host of domain a, {{.*}} in to_nowhere
FRAME void to_nowhere(char *to, const char *from) {
#ifdef __x86_64__
  __asm__ volatile("movsb" : "+D"(to), "+S"(from) : : "memory");
#else
  *(volatile char *)to = *from;
#endif
}

int main(int argc, char **argv) {
  char *a = get_a(), *b = get_b();
  between(b, a, LARGE);
  // OUT: {{^}}a{{$}}
  printf("%c\n", last_of(b));

  signal(SIGSEGV, jump);
  if (!sigsetjmp(way_back, 1))
    to_nowhere((char *)(long)argc, a);
  // CHECK: CALL by the host of 'call_jump' in domain a
  if (!sigsetjmp(way_back, 1))
    private_function();

  // The check is on again.
  // CHECK: {{^ *}}1  READ by the host of domain a, {{.*}} in main
  // OUT-NEXT: {{^}}a{{$}}
  printf("%c\n", *(volatile char *)a);

  // EFAULT-NEXT: refused
  int ends[2];
  if (pipe(ends) == 0 && write(ends[1], a, 1) < 0 && errno == EFAULT)
    puts("refused");
}
