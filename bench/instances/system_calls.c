/* Asks the kernel whether changing instance makes a system call, and prints
 * "some" or "none". */
#include "parts.h"
#include "small.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void allow_only_exit(void) {
  struct sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)};
  struct sock_fprog program = {COUNT(filter), filter};
  require(!setrlimit(RLIMIT_CORE, &(struct rlimit){0}) &&
              !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) &&
              !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program),
          "seccomp");
}

static bool makes_system_calls(kernel *run, size_t repeats) {
  fflush(stdout);
  pid_t child = fork();
  require(child >= 0, "fork");
  if (child == 0) {
    allow_only_exit();
    run(NULL, repeats);
    _exit(EXIT_SUCCESS);
  }
  int status;
  require(waitpid(child, &status, 0) == child, "waitpid");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS)
    return true;
  errno = ECANCELED;
  require(status == 0, "the filtered process");
  return false;
}

static void call_kernel(const void *job, size_t repeats) { getppid(); }

static void change_among_all(const void *job, size_t repeats) {
  change_instance(&(struct walk){.count = small_count}, repeats);
}

void check_system_calls(const char *column, size_t instances) {
  errno = ENOTSUP;
  require(makes_system_calls(call_kernel, 1), "seccomp let a call through");
  grow_small(instances);
  puts(makes_system_calls(change_among_all, 2 * instances) ? "some" : "none");
}
