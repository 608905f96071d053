/* The process, its environment and its children. */
#include "runtime/libc/wrappers/table.h"

#include <dlfcn.h>
#include <grp.h>
#include <locale.h>
#include <pwd.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
typedef __rlimit_resource_t resource;
#else
typedef int resource;
#endif
typedef posix_spawn_file_actions_t actions;

HIVE_IMPORT(getgrouplist);
HIVE_IMPORT(uname);

/* Only a failure can ask for more room than there is. */
int getgrouplist(const char *user, gid_t group, gid_t *groups, int *count) {
  int room = *count > 0 ? *count : 0, found = room;
  LOANS;
  int result = host_getgrouplist(STRING(user), group, OUT_ARRAY(groups, room),
                                 IN_OUT(&found));
  hive_settle(&loans, true);
  if (result >= 0)
    hive_checked_count((unsigned)found, room);
  *count = found;
  return result < 0 ? -1 : found;
}

/* The terminators are not left to the host. */
int uname(struct utsname *names) {
  LOANS;
  int result = host_uname(OUT(names));
  hive_settle(&loans, result >= 0);
  const size_t step = sizeof names->sysname;
  for (size_t end = step; result >= 0 && end <= sizeof *names; end += step)
    ((char *)names)[end - 1] = '\0';
  return result;
}

/* clang-format off */
COPY(char *, getenv, (const char *name), (STRING(name)), true)
COPY(char *, secure_getenv, (const char *name), (STRING(name)), true)
STATUS(setenv, (const char *name, const char *value, int replace), (STRING(name), STRING(value), replace))
STATUS(unsetenv, (const char *name), (STRING(name)))
COPY(char *, setlocale, (int category, const char *name), (category, STRING(name)), true)
COPY(locale_t, newlocale, (int mask, const char *name, locale_t base), (mask, STRING(name), base), true)
COPY(int, getopt, (int n, char *const argv[], const char *letters), (n, argv, STRING(letters)), true)
COPY(void *, dlopen, (const char *path, int flags), (STRING(path), flags), true)
COPY(void *, dlsym, (void *library, const char *name), (library, STRING(name)), true)
COPY(int, dladdr, (const void *address, Dl_info *info), (address, OUT(info)), result)
/* These depend on the process's multiplier. */
COPY(double, erand48, (unsigned short state[3]), (IN_OUT_BYTES(state, 3 * sizeof *state)), true)
COPY(long, nrand48, (unsigned short state[3]), (IN_OUT_BYTES(state, 3 * sizeof *state)), true)
COPY(long, jrand48, (unsigned short state[3]), (IN_OUT_BYTES(state, 3 * sizeof *state)), true)
COPY(unsigned short *, seed48, (unsigned short state[3]), (IN_ARRAY(state, 3)), true)

STATUS(getrusage, (int who, struct rusage *r), (who, OUT(r)))
STATUS(getrlimit, (resource kind, struct rlimit *r), (kind, OUT(r))) LARGE(getrlimit)
STATUS(setrlimit, (resource kind, const struct rlimit *r), (kind, IN(r))) LARGE(setrlimit)
STATUS(prlimit, (pid_t process, resource kind, const struct rlimit *r, struct rlimit *old), (process, kind, IN(r), OUT(old))) LARGE(prlimit)
STATUS(sysinfo, (struct sysinfo *s), (OUT(s)))
COPY(int, getloadavg, (double *loads, int n), (OUT_ARRAY(loads, n < 0 ? 0 : n < 3 ? n : 3), n), hive_checked_count(result, n < 0 ? 0 : n < 3 ? n : 3) >= 0)
STATUS(gethostname, (char *p, size_t n), (STRING_OUT(p, n), n))
STATUS(sethostname, (const char *p, size_t n), (IN_BYTES(p, n), n))
STATUS(getdomainname, (char *p, size_t n), (STRING_OUT(p, n), n))
COPY(size_t, confstr, (int name, char *p, size_t n), (name, STRING_OUT(p, n), n), result)
STATUS(sched_getaffinity, (pid_t process, size_t n, cpu_set_t *set), (process, n, OUT_BYTES(set, n)))
STATUS(sched_setaffinity, (pid_t process, size_t n, const cpu_set_t *set), (process, n, IN_BYTES(set, n)))
STATUS(__sched_cpucount, (size_t n, const cpu_set_t *set), (n, IN_BYTES(set, n)))
STATUS(sched_getparam, (pid_t process, struct sched_param *p), (process, OUT(p)))
STATUS(sched_setparam, (pid_t process, const struct sched_param *p), (process, IN(p)))
STATUS(sched_setscheduler, (pid_t process, int policy, const struct sched_param *p), (process, policy, IN(p)))
STATUS(sched_rr_get_interval, (pid_t process, struct timespec *t), (process, OUT(t)))

SYSTEM(getgroups, (int n, gid_t *groups), CALL(SYS_getgroups, n, KERNEL(groups, n > 0 ? n * sizeof *groups : 0)))
STATUS(setgroups, (size_t n, const gid_t *groups), (n, IN_ARRAY(groups, n)))
STATUS(initgroups, (const char *user, gid_t group), (STRING(user), group))
STATUS(getresuid, (uid_t *real, uid_t *effective, uid_t *saved), (OUT(real), OUT(effective), OUT(saved)))
STATUS(getresgid, (gid_t *real, gid_t *effective, gid_t *saved), (OUT(real), OUT(effective), OUT(saved)))
ERROR(getlogin_r, (char *p, size_t n), (STRING_OUT(p, n), n))
COPY(struct passwd *, getpwnam, (const char *name), (STRING(name)), true)
COPY(struct group *, getgrnam, (const char *name), (STRING(name)), true)

STATUS(system, (const char *command), (STRING(command)))
STATUS(execv, (const char *path, char *const argv[]), (STRING(path), STRINGS(argv)))
STATUS(execvp, (const char *file, char *const argv[]), (STRING(file), STRINGS(argv)))
STATUS(execve, (const char *path, char *const argv[], char *const envp[]), (STRING(path), STRINGS(argv), STRINGS(envp)))
STATUS(execvpe, (const char *file, char *const argv[], char *const envp[]), (STRING(file), STRINGS(argv), STRINGS(envp)))
STATUS(fexecve, (int fd, char *const argv[], char *const envp[]), (fd, STRINGS(argv), STRINGS(envp)))
ERROR(posix_spawn, (pid_t *child, const char *path, const actions *f, const posix_spawnattr_t *a, char *const argv[], char *const envp[]), (OUT(child), STRING(path), IN(f), IN(a), STRINGS(argv), STRINGS(envp)))
ERROR(posix_spawnp, (pid_t *child, const char *file, const actions *f, const posix_spawnattr_t *a, char *const argv[], char *const envp[]), (OUT(child), STRING(file), IN(f), IN(a), STRINGS(argv), STRINGS(envp)))
ERROR(posix_spawn_file_actions_init, (actions *f), (OUT(f)))
ERROR(posix_spawn_file_actions_destroy, (actions *f), (IN_OUT(f)))
ERROR(posix_spawn_file_actions_addopen, (actions *f, int fd, const char *path, int flags, mode_t mode), (IN_OUT(f), fd, STRING(path), flags, mode))
ERROR(posix_spawn_file_actions_addclose, (actions *f, int fd), (IN_OUT(f), fd))
ERROR(posix_spawn_file_actions_adddup2, (actions *f, int from, int to), (IN_OUT(f), from, to))
ERROR(posix_spawn_file_actions_addchdir_np, (actions *f, const char *path), (IN_OUT(f), STRING(path)))
ERROR(posix_spawn_file_actions_addfchdir_np, (actions *f, int fd), (IN_OUT(f), fd))
ERROR(posix_spawnattr_init, (posix_spawnattr_t *a), (OUT(a)))
ERROR(posix_spawnattr_destroy, (posix_spawnattr_t *a), (IN_OUT(a)))
ERROR(posix_spawnattr_getflags, (const posix_spawnattr_t *a, short *flags), (IN(a), OUT(flags)))
ERROR(posix_spawnattr_setflags, (posix_spawnattr_t *a, short flags), (IN_OUT(a), flags))
ERROR(posix_spawnattr_getpgroup, (const posix_spawnattr_t *a, pid_t *group), (IN(a), OUT(group)))
ERROR(posix_spawnattr_setpgroup, (posix_spawnattr_t *a, pid_t group), (IN_OUT(a), group))
ERROR(posix_spawnattr_getsigmask, (const posix_spawnattr_t *a, sigset_t *set), (IN(a), OUT(set)))
ERROR(posix_spawnattr_setsigmask, (posix_spawnattr_t *a, const sigset_t *set), (IN_OUT(a), IN(set)))
ERROR(posix_spawnattr_getsigdefault, (const posix_spawnattr_t *a, sigset_t *set), (IN(a), OUT(set)))
ERROR(posix_spawnattr_setsigdefault, (posix_spawnattr_t *a, const sigset_t *set), (IN_OUT(a), IN(set)))
COPY(pid_t, wait, (int *status), (OUT(status)), result > 0)
COPY(pid_t, waitpid, (pid_t child, int *status, int flags), (child, OUT(status), flags), result > 0)
COPY(pid_t, wait3, (int *status, int flags, struct rusage *r), (OUT(status), flags, OUT(r)), result > 0)
COPY(pid_t, wait4, (pid_t child, int *status, int flags, struct rusage *r), (child, OUT(status), flags, OUT(r)), result > 0)
STATUS(waitid, (idtype_t kind, id_t id, siginfo_t *info, int flags), (kind, id, OUT(info), flags))
