// The host cannot have the kernel work on a domain's pages later, or through a
// list that the filter cannot read.
//
// REQUIRES: (pku && rare-calls && !vm) || ((vm && pku || arm-vm && mte) && root)
// RUN: %compare unfiltered default

#include "Inputs/attempts.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

enum { USER_MODE_ONLY = 1, MISSING_PAGES = 1, MSEAL = 462 };
#define UFFDIO_API _IOWR(0xaa, 0x3f, uint64_t[3])
#define UFFDIO_REGISTER _IOWR(0xaa, 0, uint64_t[4])

static bool watch_page(int faults, char *secret) {
  uint64_t api[3] = {0xaa};
  uint64_t range[4] = {(uintptr_t)page_of(secret), PAGE, MISSING_PAGES};
  return !ioctl(faults, UFFDIO_API, api) &&
         !ioctl(faults, UFFDIO_REGISTER, range);
}

static bool open_userfaultfd(char *secret) {
  return syscall(SYS_userfaultfd, USER_MODE_ONLY) >= 0;
}

// A descriptor can also come from /dev/userfaultfd, so the ioctl itself must be
// what is refused.
static bool use_userfaultfd(char *secret) {
  int faults = syscall(SYS_userfaultfd, USER_MODE_ONLY);
  return watch_page(faults, secret) || (faults < 0 && errno != EPERM);
}

static bool open_ring(char *secret) {
  uint32_t parameters[30] = {0};
  return syscall(SYS_io_uring_setup, 1, parameters) >= 0;
}

static bool use_ring(char *secret) {
  return (syscall(SYS_io_uring_enter, -1, 0, 0, 0, NULL, 0) &&
          errno != EPERM) ||
         (syscall(SYS_io_uring_register, -2, 0, NULL, 0) && errno != EPERM);
}

static bool advise_by_list(char *secret) {
  struct iovec range = {page_of(secret), PAGE};
  return syscall(SYS_process_madvise, -1, &range, 1, MADV_DONTNEED, 0) >= 0 ||
         errno != EPERM;
}

static bool seal(char *secret) {
  return !syscall(MSEAL, page_of(secret), PAGE, 0) || errno == ENOSYS;
}

static bool sample_self(char *secret) {
  uint64_t task_clock[16] = {1, 1, [5] = 0x60};
  return syscall(SYS_perf_event_open, task_clock, 0, -1, -1, 0) >= 0;
}

static void try_all(char *secret, bool is_first) {
  if (strcmp(place, "heap") != 0)
    return;
  TRY(open_userfaultfd);
  TRY(use_userfaultfd);
  TRY(open_ring);
  TRY(use_ring);
  TRY(advise_by_list);
  TRY(seal);
  TRY(sample_self);
}
