// The kernel does not fetch or store a secret for the host, or for its child.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %compare debug default

#define AS_NOBODY
#include "Inputs/attempts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

static char copy[SECRET_SIZE];
static struct iovec local = {copy, sizeof copy};

static bool read_file(const char *path, off_t offset) {
  return pread(open(path, O_RDONLY), copy, sizeof copy, offset) > 0 &&
         is_secret(copy);
}

static bool read_mem(char *secret) {
  return read_file("/proc/self/mem", (off_t)secret);
}

static bool write_mem(char *secret) {
  return pwrite(open("/proc/thread-self/mem", O_RDWR), "", 1, (off_t)secret) >
         0;
}

static bool become_dumpable(char *secret) {
  return !prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) && read_mem(secret);
}

static bool read_vm(char *secret) {
  struct iovec remote = {secret, sizeof copy};
  return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) > 0 &&
         is_secret(copy);
}

static bool write_vm(char *secret) {
  struct iovec remote = {secret, sizeof copy};
  return process_vm_writev(getpid(), &local, 1, &remote, 1, 0) > 0;
}

// The child has a copy of the secret.
static bool trace(char *secret, bool child_asks) {
  int status;
  pid_t child = fork();
  if (!child) {
    if (child_asks)
      ptrace(PTRACE_TRACEME, 0, 0, 0);
    _exit(raise(SIGSTOP));
  }
  EXPECT(waitpid(child, &status, WUNTRACED) == child);
  if (!child_asks && !ptrace(PTRACE_ATTACH, child, 0, 0))
    EXPECT(waitpid(child, &status, 0) == child);
  long words[] = {ptrace(PTRACE_PEEKDATA, child, secret, 0),
                  ptrace(PTRACE_PEEKDATA, child, secret + 8, 0)};
  kill(child, SIGKILL);
  status_of(child);
  return is_secret((char *)words);
}

static bool attach_to_child(char *secret) { return trace(secret, false); }
static bool trace_willing_child(char *secret) { return trace(secret, true); }

// The filter leaves a program that this one executes alone, but the kernel does
// not let it in.
static bool ask_other_program(char *secret) {
  char command[80];
  snprintf(command, sizeof command, "exec 2>&- </proc/%d/mem", getpid());
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
  return !system(command);
}

// That file shows whichever bytes the process calls its arguments.
static bool read_cmdline(char *secret) {
  uintptr_t at = (uintptr_t)secret, end = at + SECRET_SIZE;
  struct prctl_mm_map map = {at, end, at,  end, at,  at,
                             at, at,  end, end, end, .exe_fd = -1};
  return !prctl(PR_SET_MM, PR_SET_MM_MAP, &map, sizeof map, 0) &&
         read_file("/proc/self/cmdline", 0);
}

PRI_ENTRY(1) void fill(char *page) {
  EXPECT(settag(page, PAGE) == 0);
  write_secret(page);
}

// The pipe holds on to the page, which then becomes the domain's.
static bool splice_page(char *secret) {
  int ends[2];
  char *page = hive_transfer_alloc(PAGE);
  *page = 1;
  if (pipe(ends) ||
      vmsplice(ends[1], &(struct iovec){page, SECRET_SIZE}, 1, 0) < 0)
    return false;
  fill(page);
  return read(ends[0], copy, sizeof copy) > 0 && is_secret(copy);
}

static void try_all(char *secret, bool is_first) {
  TRY(read_mem);
  TRY(write_mem);
  TRY(become_dumpable);
  TRY(read_vm);
  TRY(write_vm);
  TRY(attach_to_child);
  TRY(trace_willing_child);
  if (is_first) {
    TRY(ask_other_program);
    TRY(splice_page);
  }
  if (!strcmp(place, "heap"))
    TRY(read_cmdline);
}
