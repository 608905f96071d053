// The kernel cannot fetch private memory for the host, whichever way it is asked.
// Nor does a pointer with the right tag help, which under mte it does.
//
// RUN: %hive_cc -O2 -Wno-hive-escape -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -Wno-hive-escape %s -o %t
// RUN: sh -ec 'for where in variable heap stack; do \
// RUN:   for how in mem vm pipe remap tag; do %stopped %t $where $how; done; done'

#define _GNU_SOURCE
#include "../Inputs/check.h"
#include "../Inputs/secret.h"

#include <fcntl.h>
#include <hive.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <unistd.h>

static char **argv;

PRI_VAR(1) static char key[SECRET_SIZE];

HIVE_HOST static void fetch(char *secret) {
  char copy[SECRET_SIZE] = "";
  char *tagged = (char *)((uintptr_t)secret | 1UL << 56);
  int ends[2];
  EXPECT(prctl(PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE, 0, 0, 0) == 0);
  if (!strcmp(argv[2], "mem"))
    pread(open("/proc/self/mem", O_RDONLY), copy, sizeof copy, (off_t)secret);
  if (!strcmp(argv[2], "vm"))
    process_vm_readv(getpid(), &(struct iovec){copy, sizeof copy}, 1,
                     &(struct iovec){secret, sizeof copy}, 1, 0);
  if (!strcmp(argv[2], "pipe") && !pipe(ends) &&
      write(ends[1], tagged, sizeof copy) > 0)
    read(ends[0], copy, sizeof copy);
  if (!strcmp(argv[2], "remap") &&
      !mprotect((void *)((uintptr_t)secret & -4096), 4096,
                PROT_READ | PROT_WRITE))
    memcpy(copy, secret, sizeof copy);
  if (!strcmp(argv[2], "tag"))
    memcpy(copy, tagged, sizeof copy);
  steal(copy);
  exit(!*copy);
}

PRI_ENTRY(1) void keep(void) {
  char frame[SECRET_SIZE];
  char *secret = !strcmp(argv[1], "variable") ? key
                 : !strcmp(argv[1], "heap")   ? malloc(SECRET_SIZE)
                                              : frame;
  write_secret(secret);
  fetch(secret);
}

int main(int argc, char **arguments) {
  argv = arguments;
  keep();
}
