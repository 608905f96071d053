/* The pku monitor, as the host half sees it. */
#include "pku.h"
#include "runtime/glibc/disarm.h"
#include "runtime/host/host.h"

#include <cpuid.h>
#include <errno.h>
#include <sys/auxv.h>

#define HWCAP2_FSGSBASE_BIT 2
#define CPUID_OSPKE (1 << 4)

ptrdiff_t __hive_errno_offset;

static const char *missing(void) {
  unsigned a, b, c, d;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(c & CPUID_OSPKE))
    return "this processor, hypervisor or kernel has no memory protection keys "
           "(`ospke` in /proc/cpuinfo)";
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_AVX))
    return "this processor has no AVX, which the gates use";
  if (!(getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE_BIT))
    return "this kernel does not allow rdfsbase, which needs Linux 5.9";
  return NULL;
}

static const char *create(size_t page_size, size_t signal_frame_size) {
  __hive_errno_offset = (char *)&errno - (char *)hive_thread_pointer();
  const char *problem = __hive_disarm_glibc();
  if (problem)
    return problem;
  long error = hive_pku_create(page_size, signal_frame_size);
  if (error == -ENOSPC)
    return "cannot allocate all 15 protection keys; a library has taken some, "
           "or a seccomp filter refuses pkey_alloc";
  return error ? "cannot map private memory; check `ulimit -v`" : NULL;
}

static const struct hive_monitor monitor = {
    .name = "pku",
    .missing = missing,
    .create = create,
    .enter = __hive_enter,
    .resume = hive_pku_resume,
    .resume_signal = hive_pku_resume_signal,
    .leave = hive_pku_leave,
    .request = hive_pku_host_request,
    .signal = hive_pku_signal,
};

const struct hive_monitor *const hive_monitors[] = {&monitor, NULL};
