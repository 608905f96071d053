// With -fhive-host-integrity, a corrupt host cannot call an entry at will: not
// through a function pointer, a return address, a jmp_buf or a label.
//
// DEFINE: %{cc} = %hive_cc -O2 -pthread -fno-stack-protector -Wl,--defsym=where_entry=unlock
// RUN: %{cc} %s %S/Inputs/host-elsewhere.c -o %t.off
// RUN: %{cc} %s %S/Inputs/host-elsewhere.c -fhive-host-integrity -o %t
// RUN: %{cc} %s %S/Inputs/host-elsewhere.c -fhive-host-integrity -O0 %other_host -o %t.other
// RUN: %if x86_64 %{ %python %S/Inputs/find_marks.py %t %}
// RUN: %run %t legal && %run %t.other legal
//
// RUN: %run %t.off pointer | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off return | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off buffer | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off indirect | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off domain | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off goto | FileCheck %s --check-prefix=LEAK
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t pointer 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: %run %t return | FileCheck %s --check-prefix=SAFE
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t buffer 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t indirect 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t domain 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t stale 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t goto 2>&1 | FileCheck %s --check-prefix=CALL
//
// LEAK: unlocked 42
// SAFE: nothing happened
// CALL: ERROR: Hive: bad-call
// CALL-NEXT: the host followed a code pointer that is corrupt
// JUMP: ERROR: Hive: bad-longjmp

#include "../Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#define REALIGNS __attribute__((force_align_arg_pointer))
enum { PC_WORD = 7 };
#else
#define REALIGNS
enum { PC_WORD = 11 };
#endif

PRI_VAR(1) static volatile int secret = 42;
PRI_ENTRY(1) int get_secret(void) { return secret; }

// The program never takes its address. The linker does, as an over-read might.
REALIGNS void unlock(void) {
  printf("unlocked %d\n", get_secret());
  exit(0);
}
extern char where_entry[];

__attribute__((noinline)) static void overflow(const volatile void *end) {
  uintptr_t return_address = (uintptr_t)__builtin_return_address(0);
  volatile uintptr_t words[2], *volatile word = words;
  for (word += 2; word < (const volatile uintptr_t *)end; word++)
    if (*word == return_address)
      *word = (uintptr_t)where_entry;
  getpid();
  __asm__ volatile("");
}

static sigjmp_buf buffer;
static void (*volatile jump)(sigjmp_buf, int) = siglongjmp;

// glibc scrambles the pc, with a word that the attacker can read too.
static void corrupt_buffer(void) {
  uintptr_t pc = (uintptr_t)where_entry;
#ifdef __x86_64__
  pc = __builtin_rotateleft64(pc ^ *(uintptr_t __seg_fs *)0x30, 17);
#endif
  ((uintptr_t *)buffer)[PC_WORD] = pc;
}

__attribute__((noinline)) static void set_and_return(void) {
  sigsetjmp(buffer, 0);
}

__attribute__((noinline)) static int go_to(int step, void *corrupt) {
  static void *volatile labels[] = {&&one, &&two};
  if (corrupt)
    labels[step] = corrupt;
  goto *labels[step];
one:
  return 1;
two:
  return 2;
}

int elsewhere(int x);
static int here(int x) { return x + 1; }
PRI_ENTRY(1) int entry(int x) { return x + 2; }

static void jump_from_handler(int number) {
  volatile char on_second_stack[64];
  on_second_stack[number] = 1;
  siglongjmp(buffer, on_second_stack[number]);
}

PRI_ENTRY(1) void jump_from_domain(void) { siglongjmp(buffer, 1); }
void jump_from_host(void) { siglongjmp(buffer, 1); }
PRI_ENTRY(1) int catch_in_domain(void) {
  if (sigsetjmp(buffer, 0))
    return 1;
  jump_from_host();
  return 0;
}

PRI_VAR(1) static void (*volatile own_jump)(sigjmp_buf, int) = siglongjmp;
PRI_ENTRY(1) int jump_in_domain(void) {
  sigjmp_buf own;
  if (sigsetjmp(own, 0))
    return 1;
  own_jump(own, 1);
  return 0;
}

static void *behave(void *argument) {
  int (*volatile table[])(int) = {here, elsewhere, entry, abs};
  for (int i = 0; i < 4; i++)
    EXPECT(table[i](7) == (i == 3 ? 7 : (int[]){8, 14, 9}[i]));
  ((void (*)(int))table[0])(7);
  ((void (*)(int))table[3])(7);
  EXPECT(go_to(0, NULL) == 1 && go_to(1, NULL) == 2);

  // More jumps than there are records, and the handler's mask is undone.
  signal(SIGUSR1, jump_from_handler);
  for (volatile int i = 0; i < 9000; i++)
    if (!sigsetjmp(buffer, i < 3)) {
      if (i < 3)
        raise(SIGUSR1);
      else if (i < 6)
        jump_from_domain();
      else if (i < 9)
        jump(buffer, 1);
      else
        jump_from_host();
      EXPECT(!"reached");
    }
  EXPECT(catch_in_domain() && jump_in_domain());
  return argument;
}

int main(int argc, char **argv) {
  const char *test = argv[1];
  volatile char top[16];
  if (strcmp(test, "legal") == 0) {
    pthread_t thread;
    behave(NULL);
    EXPECT(!pthread_create(&thread, NULL, behave, NULL) &&
           !pthread_join(thread, NULL));
  } else if (strcmp(test, "pointer") == 0) {
    void (*volatile function)(void) = (void (*)(void))where_entry;
    function();
  } else if (strcmp(test, "return") == 0) {
    overflow(top);
  } else if (strcmp(test, "goto") == 0) {
    go_to(1, where_entry);
  } else if (strcmp(test, "stale") == 0) {
    set_and_return();
    siglongjmp(buffer, 1);
  } else if (!sigsetjmp(buffer, 0)) {
    corrupt_buffer();
    if (strcmp(test, "indirect") == 0)
      jump(buffer, 1);
    if (strcmp(test, "domain") == 0)
      jump_from_domain();
    siglongjmp(buffer, 1);
  }
  puts("nothing happened");
}
