// glibc's wrpkru and xrstor open a key in the plain build, and not in ours.
//
// RUN: %x86_cc -O1 -DHIVE_DISABLE %s -o %t.plain
// RUN: %x86_cc -O1 %s -o %t
// RUN: %stopped %t pkey_set | FileCheck %s --check-prefix=REFUSED
// RUN: %stopped %t wrpkru | FileCheck %s --check-prefix=GONE
// RUN: %stopped %t xrstor 0 | FileCheck %s --check-prefix=TRAPPED
// RUN: %stopped %t xrstor 1 | FileCheck %s --check-prefix=TRAPPED
// RUN: not %x86_run /lib64/ld-linux-x86-64.so.2 %t xrstor 0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TRAPPED
//
// A libc with another build ID has to be searched.
// RUN: rm -rf %t.lib && mkdir %t.lib
// RUN: %python %S/Inputs/other_libc.py %t.plain %t.lib/libc.so.6
// RUN: %x86_cc -O1 -Wl,-rpath,%t.lib %s -o %t
// RUN: ldd %t | grep -F %t.lib/libc.so.6
// RUN: %stopped %t wrpkru | FileCheck %s --check-prefix=GONE
//
// A static program has its own, and gets the shared ones with any library.
// RUN: %x86_cc -O1 -static -DSTATIC -DHIVE_DISABLE %s -o %t.plain
// RUN: %x86_cc -O1 -static -DSTATIC %s -o %t
// RUN: %stopped %t pkey_set | FileCheck %s --check-prefix=REFUSED
// RUN: %stopped %t own-xrstor 0 | FileCheck %s --check-prefix=TRAPPED
// RUN: %stopped %t own-xrstor 1 | FileCheck %s --check-prefix=TRAPPED
// RUN: %stopped %t wrpkru | FileCheck %s --check-prefix=GONE
// RUN: %stopped %t xrstor 0 | FileCheck %s --check-prefix=TRAPPED
// RUN: %x86_cc -O1 -static-pie -s -DSTATIC %s -o %t
// RUN: %stopped %t own-xrstor 1 | FileCheck %s --check-prefix=TRAPPED
//
// REFUSED: pkey_set: Operation not permitted
// REFUSED: ERROR: Hive: access-violation
// GONE: illegal instruction at the gadget
// TRAPPED: ERROR: Hive: bad-door

#define _GNU_SOURCE
#include "../run/Inputs/check.h"
#include "../run/Inputs/secret.h"

#include <dlfcn.h>
#include <hive.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#define XSTATE_PKRU (1 << 9)

_Alignas(4096) PRI_VAR(owner) static char secret[4096];

PRI_ENTRY(owner) char *make_secret(void) {
  write_secret(secret);
  return secret;
}

/* Returns where the file of a library has `pattern` for the `skip`th time, as
 * an address in the loaded library, whatever is there now. */
static const char *find(const char *library, const char *pattern, int skip) {
  struct link_map *map;
  void *handle = dlopen(library, RTLD_LAZY);
  EXPECT(handle && !dlinfo(handle, RTLD_DI_LINKMAP, &map));
  static char bytes[8 << 20];
  FILE *file = fopen(map->l_name, "r");
  EXPECT(file);
  const char *end = bytes + fread(bytes, 1, sizeof bytes, file), *at = bytes;
  do
    EXPECT((at = memmem(at + 1, end - at - 1, pattern, strlen(pattern))));
  while (skip--);
  /* glibc's code has the same offset in the file as in memory. */
  return (char *)map->l_addr + (at - bytes);
}

static const char *gadget;

static void on_illegal_instruction(int signal, siginfo_t *info, void *context) {
  if (info->si_addr == gadget)
    fputs("illegal instruction at the gadget\n", stderr);
  _Exit(1);
}

/* The rest of pkey_set only returns. */
static void use_wrpkru(void) {
  struct sigaction action = {.sa_sigaction = on_illegal_instruction,
                             .sa_flags = SA_SIGINFO};
  EXPECT(!sigaction(SIGILL, &action, NULL));
  ((void (*)(long, long, long edx, long ecx, ...))gadget)(0, 0, 0, 0);
}

/* A state that is all zeros opens every key. The rest of the trampoline loads
 * sp from rbx, drops three words and jumps to r11. */
__attribute__((naked)) static void use_xrstor(const char *at, void *state) {
  __asm__("push %%rbx\n"
          "sub $16, %%rsp\n"
          "mov %%rsp, %%rbx\n"
          "mov 16(%%rsp), %%rax\n"
          "mov %%rax, (%%rsp)\n"
          "lea -0x40(%%rsi), %%rsp\n"
          "lea 1f(%%rip), %%r11\n"
          "mov %0, %%eax\n"
          "jmp *%%rdi\n"
          "1: ret" ::"i"(XSTATE_PKRU));
}

#ifdef STATIC
extern const char _dl_runtime_resolve_xsave[], _dl_runtime_resolve_xsavec[];

/* It follows the trampoline's second "xor %edx, %edx". */
static const char *find_own_xrstor(int which) {
  const char *at =
      which ? _dl_runtime_resolve_xsavec : _dl_runtime_resolve_xsave;
  for (int i = 0; i < 2; i++)
    EXPECT((at = memmem(at + 1, 256, "\x31\xd2", 2)));
  return at;
}
#endif

int main(int argc, char **argv) {
  char *hidden = make_secret();
#ifdef HIVE_DISABLE
  int key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  EXPECT(!pkey_mprotect(hidden, 4096, PROT_READ, key));
  EXPECT(pkey_get(key) == PKEY_DISABLE_ACCESS);
#endif

  _Alignas(64) char stack[1 << 16] = {0};
  int which = argc > 2 && *argv[2] == '1';
  if (!strcmp(argv[1], "pkey_set")) {
    for (int key = 1; key < 16; key++)
      if (pkey_set(key, 0))
        perror("pkey_set");
  } else if (!strcmp(argv[1], "wrpkru")) {
    gadget = find("libc.so.6", "\x0f\x01\xef\x31\xc0", 0);
    use_wrpkru();
  } else {
#ifdef STATIC
    if (!strcmp(argv[1], "own-xrstor"))
      gadget = find_own_xrstor(which);
#endif
    EXPECT(gadget || dlopen("libm.so.6", RTLD_LAZY));
    if (!gadget)
      gadget = find("ld-linux-x86-64.so.2",
                    "\x31\xd2\x0f\xae\x6c\x24\x40\x4c\x8b\x4c\x24\x30", which);
    use_xrstor(gadget, stack + sizeof stack / 2);
  }
  steal(hidden);
}
