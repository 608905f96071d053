// A defence that cannot be had is an error, or under the emulator and for root a
// warning.
//
// UNSUPPORTED: cca
// RUN: %kernel_cc -c %s -o %t.o && %kernel_cc %t.o -o %t
// RUN: not %kernel_cc -fhive-kernel=none %t.o 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: invalid option '-fhive-kernel=none': expected 'strict', 'filtered', 'unfiltered' or 'debug'
//
// RUN: %if root || (mte && !arm-vm) %{ %run %t 2>&1 | count 0 %}
// RUN: %if root || (mte && !arm-vm) %{ env HIVE_OPTIONS=kernel_gap=warn %run %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=WARN,%if mte && !arm-vm %{EMULATOR%} %else %{ROOT%} %}
// RUN: %if root || (mte && !arm-vm) %{ not env HIVE_OPTIONS=kernel_gap=stop %run %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=STOP,%if mte && !arm-vm %{EMULATOR%} %else %{ROOT%} %}
// RUN: %if !vm && !arm-vm && (root || mte) %{ \
// RUN:   %python -c 'import pty, sys; pty.spawn(sys.argv[1:])' %run %t < /dev/null \
// RUN:   | FileCheck %s --check-prefix=WARN %}
// RUN: %if !vm && !arm-vm && (root || mte) %{ rm -f %t.log && sh -c '%run %t 2>> %t.log' && \
// RUN:   FileCheck %s --check-prefix=WARN < %t.log %}
// RUN: %if !vm && !arm-vm && (root || mte) %{ \
// RUN:   sh -c 'JOURNAL_STREAM=$(stat -c %%d:%%i %t.log) %run %t 2> %t.log' && \
// RUN:   FileCheck %s --check-prefix=WARN < %t.log %}
// RUN: %if root || (mte && !arm-vm) %{ env JOURNAL_STREAM=0:0 %run %t 2>&1 | count 0 %}
// WARN: =={{[0-9]+}}==WARNING: Hive:
// STOP: ERROR: Hive: unsupported-machine
// EMULATOR: this emulator has no seccomp
// ROOT: runs as root, it can reach private memory through /proc/self/mem
//
// RUN: %if pku %{ not %run %t without-seccomp 2>&1 | FileCheck %s --check-prefix=NONE %}
// RUN: %if pku %{ %kernel_cc -fhive-kernel=unfiltered %t.o -o %t && %run %t without-seccomp %}
// RUN: %if mte && !arm-vm %{ %kernel_cc -fhive-kernel=strict %t.o -o %t && \
// RUN:   not %run %t 2>&1 | FileCheck %s --check-prefix=NONE %}
// NONE: ERROR: Hive: unsupported-machine
// NONE-NEXT: refuses seccomp filters{{.*}}-fhive-kernel=unfiltered

#include "../Inputs/check.h"

#include <hive.h>

PRI_ENTRY(1) void entry(void) {}

#ifdef __x86_64__
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static void take_seccomp_away(int argc) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_seccomp, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  struct sock_fprog filter = {4, code};
  if (argc > 1)
    EXPECT(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) &&
           !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(
    int) = take_seccomp_away;
#endif

int main(void) { entry(); }
