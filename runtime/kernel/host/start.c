/* Raises the defences at start-up, and tells of any that cannot be. */
#include "defences.h"
#include "runtime/core/report.h"
#include "runtime/host/host.h"
#include "runtime/report/options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define REMEDY "; a program linked with -fhive-kernel=unfiltered needs none"

void __hive_prepare_defences(size_t page_size) {
  if (hive_open_hatch(page_size))
    hive_report_error("start-up-failed",
                      "cannot map the runtime's own pages, which need a 48-bit "
                      "address space; check `ulimit -v`");
}

/* systemd names the stream that it has connected to the journal. */
static bool is_journal(const struct stat *stream) {
  const char *named = getenv("JOURNAL_STREAM");
  char own[48];
  (void)snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)stream->st_dev,
                 (uintmax_t)stream->st_ino);
  return named && !strcmp(named, own);
}

/* A server's stderr is the journal, a file that is appended to or, for its
 * first process, a container's log. */
static bool is_stderr_a_log(void) {
  struct stat stream;
  return !fstat(STDERR_FILENO, &stream) &&
         (is_journal(&stream) || getpid() == 1 ||
          (S_ISREG(stream.st_mode) &&
           fcntl(STDERR_FILENO, F_GETFL) & O_APPEND));
}

/* Any other stream is a program's input, or even a client's socket, and gets
 * only what the plain build would have written. */
static bool tells_of_gaps(void) {
  if (__hive_options.kernel_gap == HIVE_GAP_AUTO)
    return __hive_defences.is_strict || isatty(STDERR_FILENO) ||
           is_stderr_a_log();
  return __hive_options.kernel_gap != HIVE_GAP_IGNORE;
}

static void tell_of_gap(const char *gap) {
  if (__hive_options.kernel_gap == HIVE_GAP_STOP)
    hive_report_error("unsupported-machine", gap);
  dprintf(STDERR_FILENO, "==%d==WARNING: Hive: %s\n", getpid(), gap);
}

static bool can_open_own_memory(void) {
  int file = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
  return file >= 0 && !close(file);
}

static _Noreturn void report_no_filter(long error) {
  if (error == -ENOMEM)
    hive_report_error("start-up-failed",
                      "there is no room for another seccomp filter, since each "
                      "exec keeps those before it" REMEDY);
  if (error == -ESRCH)
    hive_report_error("start-up-failed",
                      "an earlier thread has a seccomp filter of its own, and "
                      "cannot take Hive's" REMEDY);
  hive_report_error("unsupported-machine",
                    "this kernel or container refuses seccomp filters" REMEDY);
}

void __hive_raise_defences(size_t page_size) {
  struct hive_layout layout = __hive_find_layout(page_size);
  if (__hive_defences.is_strict)
    __hive_scan_libraries();
  if (__hive_defences.is_on) {
    /* No core file, no tracer, and /proc/self/mem becomes root's. */
    if (prctl(PR_SET_DUMPABLE, 0UL, 0UL, 0UL, 0UL))
      hive_report_error("unsupported-machine",
                        "cannot make the process non-dumpable");
    __hive_seal_constants(page_size);
  }

  long error =
      __hive_monitor.request(HIVE_REQUEST_DEFEND, (uintptr_t)&layout, 0);
  if (error &&
      (error != -ENOSYS || __hive_defences.is_strict || !__hive_is_emulated()))
    report_no_filter(error);
  if (!__hive_defences.is_on || !tells_of_gaps())
    return;
  if (error)
    tell_of_gap("this emulator has no seccomp, so system calls can reach "
                "private memory");
  else if (can_open_own_memory())
    tell_of_gap("while the program runs as root, it can reach private memory "
                "through /proc/self/mem");
}
