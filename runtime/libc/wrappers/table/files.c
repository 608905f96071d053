/* Files and directories. */
#include "runtime/libc/wrappers/table.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

/* clang-format off */
STATUS(access, (const char *path, int mode), (STRING(path), mode))
STATUS(faccessat, (int dir, const char *path, int mode, int flags), (dir, STRING(path), mode, flags))
STATUS(euidaccess, (const char *path, int mode), (STRING(path), mode))
HIVE_ALIAS(eaccess, euidaccess);
STATUS(stat, (const char *path, struct stat *s), (STRING(path), OUT(s))) LARGE(stat)
STATUS(lstat, (const char *path, struct stat *s), (STRING(path), OUT(s))) LARGE(lstat)
STATUS(fstat, (int fd, struct stat *s), (fd, OUT(s))) LARGE(fstat)
STATUS(fstatat, (int dir, const char *path, struct stat *s, int flags), (dir, STRING(path), OUT(s), flags)) LARGE(fstatat)
STATUS(statx, (int dir, const char *path, int flags, unsigned mask, struct statx *s), (dir, STRING(path), flags, mask, OUT(s)))
STATUS(statfs, (const char *path, struct statfs *s), (STRING(path), OUT(s))) LARGE(statfs)
STATUS(fstatfs, (int fd, struct statfs *s), (fd, OUT(s))) LARGE(fstatfs)
STATUS(statvfs, (const char *path, struct statvfs *s), (STRING(path), OUT(s))) LARGE(statvfs)
STATUS(fstatvfs, (int fd, struct statvfs *s), (fd, OUT(s))) LARGE(fstatvfs)
COPY(long, pathconf, (const char *path, int name), (STRING(path), name), true)
STATUS(chmod, (const char *path, mode_t mode), (STRING(path), mode))
STATUS(fchmodat, (int dir, const char *path, mode_t mode, int flags), (dir, STRING(path), mode, flags))
STATUS(lchmod, (const char *path, mode_t mode), (STRING(path), mode))
STATUS(chown, (const char *path, uid_t user, gid_t group), (STRING(path), user, group))
STATUS(lchown, (const char *path, uid_t user, gid_t group), (STRING(path), user, group))
STATUS(fchownat, (int dir, const char *path, uid_t user, gid_t group, int flags), (dir, STRING(path), user, group, flags))
STATUS(truncate, (const char *path, off_t size), (STRING(path), size)) LARGE(truncate)
STATUS(link, (const char *from, const char *to), (STRING(from), STRING(to)))
STATUS(linkat, (int a, const char *from, int b, const char *to, int flags), (a, STRING(from), b, STRING(to), flags))
STATUS(symlink, (const char *from, const char *to), (STRING(from), STRING(to)))
STATUS(symlinkat, (const char *from, int dir, const char *to), (STRING(from), dir, STRING(to)))
STATUS(rename, (const char *from, const char *to), (STRING(from), STRING(to)))
STATUS(renameat, (int a, const char *from, int b, const char *to), (a, STRING(from), b, STRING(to)))
STATUS(unlink, (const char *path), (STRING(path)))
STATUS(unlinkat, (int dir, const char *path, int flags), (dir, STRING(path), flags))
STATUS(remove, (const char *path), (STRING(path)))
STATUS(mkfifo, (const char *path, mode_t mode), (STRING(path), mode))
STATUS(mkfifoat, (int dir, const char *path, mode_t mode), (dir, STRING(path), mode))
STATUS(mknod, (const char *path, mode_t mode, dev_t device), (STRING(path), mode, device))
STATUS(mknodat, (int dir, const char *path, mode_t mode, dev_t device), (dir, STRING(path), mode, device))
FILL(char *, mktemp, (char *name), (IN_OUT_STRING(name)), name)
STATUS(utime, (const char *path, const struct utimbuf *t), (STRING(path), IN(t)))
STATUS(utimes, (const char *path, const struct timeval t[2]), (STRING(path), IN_ARRAY(t, 2)))
STATUS(lutimes, (const char *path, const struct timeval t[2]), (STRING(path), IN_ARRAY(t, 2)))
STATUS(futimes, (int fd, const struct timeval t[2]), (fd, IN_ARRAY(t, 2)))
STATUS(futimesat, (int dir, const char *path, const struct timeval t[2]), (dir, STRING(path), IN_ARRAY(t, 2)))
STATUS(futimens, (int fd, const struct timespec t[2]), (fd, IN_STAMPS(t)))
STATUS(utimensat, (int dir, const char *path, const struct timespec t[2], int flags), (dir, STRING(path), IN_STAMPS(t), flags))
MOVE(readlink, (const char *path, char *p, size_t n), readlinkat(AT_FDCWD, path, p, n), n)
MOVE(readlinkat, (int dir, const char *path, char *p, size_t n), CALL(SYS_readlinkat, dir, KERNEL_STRING(path), KERNEL(p, n), n), n)
FILL(char *, realpath, (const char *path, char *p), (STRING(path), STRING_OUT(p, PATH_MAX)), p)
STATUS(inotify_add_watch, (int fd, const char *path, uint32_t mask), (fd, STRING(path), mask))

/* A size of 0 asks how much there is. */
MOVE(getxattr, (const char *path, const char *name, void *p, size_t n), CALL(SYS_getxattr, KERNEL_STRING(path), KERNEL_STRING(name), KERNEL(p, n), n), n ? n : SIZE_MAX)
MOVE(lgetxattr, (const char *path, const char *name, void *p, size_t n), CALL(SYS_lgetxattr, KERNEL_STRING(path), KERNEL_STRING(name), KERNEL(p, n), n), n ? n : SIZE_MAX)
MOVE(fgetxattr, (int fd, const char *name, void *p, size_t n), CALL(SYS_fgetxattr, fd, KERNEL_STRING(name), KERNEL(p, n), n), n ? n : SIZE_MAX)
MOVE(listxattr, (const char *path, char *p, size_t n), CALL(SYS_listxattr, KERNEL_STRING(path), KERNEL(p, n), n), n ? n : SIZE_MAX)
MOVE(llistxattr, (const char *path, char *p, size_t n), CALL(SYS_llistxattr, KERNEL_STRING(path), KERNEL(p, n), n), n ? n : SIZE_MAX)
MOVE(flistxattr, (int fd, char *p, size_t n), CALL(SYS_flistxattr, fd, KERNEL(p, n), n), n ? n : SIZE_MAX)
SYSTEM(setxattr, (const char *path, const char *name, const void *p, size_t n, int flags), CALL(SYS_setxattr, KERNEL_STRING(path), KERNEL_STRING(name), KERNEL(p, n), n, flags))
SYSTEM(lsetxattr, (const char *path, const char *name, const void *p, size_t n, int flags), CALL(SYS_lsetxattr, KERNEL_STRING(path), KERNEL_STRING(name), KERNEL(p, n), n, flags))
SYSTEM(fsetxattr, (int fd, const char *name, const void *p, size_t n, int flags), CALL(SYS_fsetxattr, fd, KERNEL_STRING(name), KERNEL(p, n), n, flags))
STATUS(removexattr, (const char *path, const char *name), (STRING(path), STRING(name)))
STATUS(lremovexattr, (const char *path, const char *name), (STRING(path), STRING(name)))
STATUS(fremovexattr, (int fd, const char *name), (fd, STRING(name)))

STATUS(chdir, (const char *path), (STRING(path)))
STATUS(chroot, (const char *path), (STRING(path)))
SYSTEM(mount, (const char *from, const char *to, const char *type, unsigned long flags, const void *data), CALL(SYS_mount, KERNEL_STRING(from), KERNEL_STRING(to), KERNEL_STRING(type), flags, KERNEL(data, 1)))
STATUS(umount, (const char *path), (STRING(path)))
STATUS(umount2, (const char *path, int flags), (STRING(path), flags))
STATUS(mkdir, (const char *path, mode_t mode), (STRING(path), mode))
STATUS(mkdirat, (int dir, const char *path, mode_t mode), (dir, STRING(path), mode))
STATUS(rmdir, (const char *path), (STRING(path)))
FILL(char *, mkdtemp, (char *name), (IN_OUT_STRING(name)), name)
FILL(char *, getcwd, (char *p, size_t n), (STRING_OUT(p, n), n), p)
FILL(struct dirent *, readdir, (DIR *dir), (dir), (struct dirent *)NULL) LARGE(readdir)
/* The names that it finds are the host's. */
COPY(int, glob, (const char *pattern, int flags, int (*failed)(const char *, int), glob_t *g), (STRING(pattern), flags, failed, flags & GLOB_APPEND ? IN_OUT(g) : flags & GLOB_DOOFFS ? IN_OUT_AS(search, g) : OUT(g)), true) LARGE(glob)
PROCEDURE(globfree, (glob_t *g), (IN_OUT(g))) LARGE(globfree)

#ifdef __GLIBC__
STATUS(renameat2, (int a, const char *from, int b, const char *to, unsigned flags), (a, STRING(from), b, STRING(to), flags))
FILL(char *, canonicalize_file_name, (const char *path), (STRING(path)), (char *)NULL)
MOVE(getdents64, (int fd, void *p, size_t n), CALL(SYS_getdents64, fd, KERNEL(p, n), n), n)
#else
SYSTEM(getdents, (int fd, struct dirent *p, size_t n), hive_checked_count(CALL(SYS_getdents64, fd, KERNEL(p, n), n), n))
#endif
