/* Parts of Linux's interface that one libc or the other does not declare. */
#ifndef HIVE_KERNEL_LINUX_H
#define HIVE_KERNEL_LINUX_H

#ifdef __x86_64__
#define LINUX_ARCH 0xc000003e
#else
#define LINUX_ARCH 0xc00000b7
#endif
#define LINUX_X32_CALLS 0x40000000

#define LINUX_MAP_SHADOW_STACK 453
#define LINUX_MSEAL 462

#define LINUX_USERFAULTFD_IOCTLS 0xaa00
#define LINUX_IOCTL_TYPE 0xff00

/* Offsets in struct seccomp_data. */
#define SECCOMP_NUMBER 0
#define SECCOMP_ARCH 4
#define SECCOMP_PC 8
#define SECCOMP_ARGUMENT(n) (16 + 8 * (n))

#define SECCOMP_ADD_FILTER 1
#define SECCOMP_ALL_THREADS 1
#define SECCOMP_KEEP_SPECULATION 4
#define SECCOMP_FAIL_WITH_ESRCH 16

#define SECCOMP_TRAP 0x00030000
#define SECCOMP_ERRNO 0x00050000
#define SECCOMP_ALLOW 0x7fff0000

#endif
