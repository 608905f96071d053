/* The cca monitor, as the host half sees it. */
#include "cca.h"
#include "runtime/core/instances/abi.h"
#include "runtime/core/report.h"
#include "runtime/core/yield.h"
#include "runtime/host/host.h"
#include "runtime/monitors/mte/mte.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Out of the way of a program that counts on getting the lowest numbers. */
enum { LOWEST_DESCRIPTOR = 1000 };

int hive_cca_device = -1;

/* Whether the Realm may differ from a new one. */
static bool is_used;

/* A device that cannot be opened is an error, and no reason to use mte. */
static const char *missing(void) {
  if (access(HIVE_DEVICE, F_OK) == 0 || errno != ENOENT)
    return NULL;
  return "there is no " HIVE_DEVICE ", which needs Hive's firmware and driver; "
         "hive-run --monitor=cca can emulate such a machine";
}

static bool open_device(void) {
  int low = open(HIVE_DEVICE, O_RDWR | O_CLOEXEC);
  int high = low < 0 ? -1 : fcntl(low, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR);
  if (high >= 0)
    close(low);
  hive_cca_device = high >= 0 ? high : low;
  return low >= 0;
}

static const char *why_not_created(int error) {
  switch (error) {
  case ENOEXEC:
    return "the monitor found a forbidden instruction in a domain; hive-scan "
           "says where";
  case EPROTO:
    return "the driver of " HIVE_DEVICE " is from another version of Hive";
  case ENOMEM:
    return "there is no memory for a Realm";
  default:
    return "the monitor refuses to make a Realm of this program";
  }
}

static const char *create(size_t page_size, size_t signal_frame_size) {
  if (__hive_image.flags & HIVE_IMAGE_SURVEY)
    return "a survey lets the host reach private memory, which cca never does; "
           "run it under mte";
  if (page_size != HIVE_REALM_PAGE)
    return "cca needs a kernel with pages of 4 KiB";
  if (!open_device())
    return "cannot open " HIVE_DEVICE "; check its permissions and `ulimit -n`";
  struct hive_realm_image image;
  hive_cca_describe(&image);
  if (ioctl(hive_cca_device, HIVE_IOCTL_CREATE, &image))
    return why_not_created(errno);
  /* The process's own variables are only there to fault. */
  if (hive_cca_run_start() || !hive_cca_protect_variables(PROT_NONE))
    return why_not_created(ENOMEM);
  return NULL;
}

/* No fork copies a Realm. If the parent had not used its own, a new one is as
 * good. Returns whether this process has one now. */
static bool make_realm_for_child(void) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static pid_t maker;
  int saved_errno = errno;
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  if (!is_used) {
    pthread_mutex_lock(&lock);
    if (maker != getpid()) {
      close(hive_cca_device);
      hive_cca_protect_variables(PROT_READ);
      const char *problem = create(HIVE_REALM_PAGE, 0);
      if (problem)
        hive_report_error("start-up-failed", problem);
      maker = getpid();
    }
    pthread_mutex_unlock(&lock);
  }
  __hive_swap_signal_mask(mask);
  errno = saved_errno;
  return maker == getpid();
}

void hive_cca_fail(long error) {
  if (error == -ECHILD)
    hive_report_error("forked-realm",
                      "the child of a fork has used a domain; under cca those "
                      "stay with the parent, once it has used any");
  if (error == -EIO)
    hive_report_error("crash", "the Realm has ended: the kernel withheld "
                               "memory, or the runtime faulted in it");
  if (error == -ENOMEM)
    hive_report_error("out-of-resources",
                      "there is no memory for the Realm to go on");
  hive_report_error("crash", "the Realm cannot be entered; has the program "
                             "closed the descriptor of " HIVE_DEVICE "?");
}

void hive_cca_cannot_enter(const struct hive_door *door, void *message,
                           long error) {
  if (error != -ECHILD || !make_realm_for_child())
    hive_cca_fail(error);
  hive_cca_enter(door, message);
}

static long request(long what, uintptr_t a, uintptr_t b) {
  /* The kernel never has a domain's registers, so the program's stack does. */
  if (what == HIVE_REQUEST_SIGNAL_STACK) {
    stack_t stack = {(void *)a, b ? 0 : SS_DISABLE, b};
    return hive_syscall(SYS_sigaltstack, (uintptr_t)&stack, 0, 0, 0, 0);
  }
  if (what == HIVE_REQUEST_SETTLE)
    return 0;
  long result = hive_cca_run_request(what, a, b);
  if (result == -ECHILD && make_realm_for_child())
    result = hive_cca_run_request(what, a, b);
  if (result == -EIO || result == -EBADF || result == -ENOTTY)
    hive_cca_fail(result);
  if (what != HIVE_REQUEST_EXAMINE)
    is_used = true;
  return result;
}

/* Not inlined, since other signals have no need of its stack. */
__attribute__((noinline)) static void examine(const siginfo_t *info) {
  struct hive_fault room[2];
  long fault =
      request(HIVE_REQUEST_EXAMINE, (uintptr_t)info, (uintptr_t)(room + 2));
  if (fault > 0)
    hive_report((const struct hive_fault *)fault);
  uintptr_t address = (uintptr_t)info->si_addr;
  if (fault == -ECHILD && info->si_signo == SIGSEGV &&
      (address - HIVE_ARENA) >> HIVE_ARENA_BITS == 0)
    hive_cca_fail(fault);
}

/* If the Realm is stopped, it makes a frame of its own for the handler, and the
 * kernel's is dropped. */
static void on_signal(int number, siginfo_t *info, void *context) {
  const ucontext_t *interrupted = context;
  const mcontext_t *machine = &interrupted->uc_mcontext;
  if (machine->pc == (uintptr_t)hive_cca_running &&
      machine->regs[2] == HIVE_RUN_CONTINUE)
    hive_cca_run_signal(info, hive_mask_bits(&interrupted->uc_sigmask));
  if (hive_is_yield(info))
    return;
  if ((number == SIGSEGV || number == SIGTRAP) && info->si_code > 0)
    examine(info);
  __hive_dispatch_signal((struct hive_signal_frame *)info,
                         machine->sp - HIVE_RED_ZONE, 0);
}

const struct hive_monitor hive_cca_monitor = {
    .name = "cca",
    .is_closed_to_kernel = true,
    .missing = missing,
    .create = create,
    .enter = hive_cca_enter,
    .resume = hive_cca_resume,
    .resume_signal = hive_cca_resume_signal,
    .leave = hive_mte_leave,
    .request = request,
    .signal = on_signal,
};
