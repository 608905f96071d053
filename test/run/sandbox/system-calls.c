// A sandbox's libc makes only the system calls of the functions that it was
// allowed. The test stands for a bug that has changed a call's number, by
// asking the private libc's own routines for any.
//
// RUN: %each_kind 'instances sandbox transient-sandbox' -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
// RUN: not %run %t.sandbox unhandled 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: bad-call
// CHECK-NEXT: {{.*}}box{{.*}} system call that no HIVE_ALLOW covers

#include "../recovery/Inputs/recovery.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

typedef long kernel_call(long, long, long, long, long, long, long);
kernel_call hive_kernel_call, hive_kernel_wait;

HIVE_DOMAIN(reader, HIVE_SANDBOX);
HIVE_ALLOW(reader, read);

HIVE_ALLOW(box, write);
HIVE_ALLOW(box, poll);
HIVE_ALLOW(box, recv);
HIVE_ALLOW(box, pwrite);
HIVE_ALLOW(box, preadv2);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) long call(long number, long argument) {
  return hive_kernel_call(number, argument, 0, 0, 0, 0, 0);
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) long wait_in(long number, long argument) {
  return hive_kernel_wait(number, argument, 0, 0, 0, 0, 0);
}

PRI_ENTRY(box) long unhandled(void) {
  return hive_kernel_call(SYS_getpid, 0, 0, 0, 0, 0, 0);
}

PRI_ENTRY(reader) long read_nothing(int file) {
  char byte;
  return read(file, &byte, 0);
}

// Each but the first is a system call of another name.
PRI_ENTRY(box) int use_allowed(int from, int to, int file) {
  char byte = 0;
  struct pollfd wish = {from, POLLIN};
  return write(to, "a", 1) == 1 && poll(&wish, 1, -1) == 1 &&
         recv(from, &byte, 1, 0) == 1 && pwrite(file, &byte, 1, 0) == 1 &&
         preadv2(file, &(struct iovec){&byte, 1}, 1, 0, 0) >= 0;
}

static int is_open(int file) { return fcntl(file, F_GETFD) != -1; }

int main(int argc, char **argv) {
  if (IS("unhandled"))
    return !unhandled();
  open_box();
  int pair[2], file = open("/dev/null", O_RDWR);
  EXPECT(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
  EXPECT(use_allowed(pair[0], pair[1], file));
  EXPECT(read_nothing(file) == 0 && call(SYS_write, file) == 0);

  if (!((KIND)&HIVE_SANDBOX)) {
    EXPECT(call(SYS_read, file) == 0);
    EXPECT(call(SYS_close, pair[0]) == 0 && !is_open(pair[0]));
    EXPECT(wait_in(SYS_close, pair[1]) == 0 && !is_open(pair[1]));
    return 0;
  }
  EXPECT(call(SYS_close, pair[0]) == FAILED && is_fault("bad-call", "box"));
  EXPECT(wait_in(SYS_close, pair[1]) == FAILED && is_fault("bad-call", "box"));
  EXPECT(is_open(pair[0]) && is_open(pair[1]));
  // Another sandbox's permit is no use, and nor are bits that the kernel drops.
  EXPECT(call(SYS_read, file) == FAILED && is_fault("bad-call", "box"));
  EXPECT(call(SYS_close | 1L << 32, file) == FAILED && is_open(file));
}
