// Set-user-ID children lose their powers only if the filter cannot be had
// otherwise, and never with -fhive-kernel=unfiltered.
//
// REQUIRES: pku && !vm
// RUN: %kernel_cc -c %s -o %t.o
// RUN: %kernel_cc %t.o -o %t && %run %t
// RUN: %kernel_cc -fhive-kernel=unfiltered %t.o -o %t && %run %t unfiltered

#include "../Inputs/check.h"

#include <hive.h>
#include <linux/capability.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

PRI_ENTRY(1) void entry(void) {}

static bool was_barred;

static void look_early(void) {
  was_barred = prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0);
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(
    void) = look_early;

int main(int argc, char **argv) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct own[2];
  EXPECT(syscall(SYS_capget, &header, own) == 0);
  bool is_admin = own[0].effective >> CAP_SYS_ADMIN & 1;
  EXPECT(prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) ==
         (was_barred || (argc == 1 && !is_admin)));
  if (geteuid() == 0) {
    EXPECT(setuid(65534) == 0);
    EXPECT(execv("/proc/self/exe", argv) == 0);
  }
}
