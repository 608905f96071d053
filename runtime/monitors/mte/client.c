/* The mte monitor, as the host half sees it. */
#include "mte.h"

#include <sys/auxv.h>

#define HWCAP2_MTE_BIT (1UL << 18)

static const char *missing(void) {
  if (getauxval(AT_HWCAP2) & HWCAP2_MTE_BIT)
    return NULL;
  return "this processor or kernel has no Arm Memory Tagging Extension (MTE); "
         "hive-run can emulate one";
}

static const char *create(size_t page_size, size_t signal_frame_size) {
  if (hive_mte_create(page_size, signal_frame_size) == 0)
    return NULL;
  return "cannot map private memory, which needs tagged addresses and a 48-bit "
         "address space; check `ulimit -v` and "
         "`sysctl abi.tagged_addr_disabled`";
}

void __hive_run_call_out(void *message, void *target,
                         void (*thunk)(void *, void *)) {
  thunk(message, target);
  hive_mte_resume(message);
}

const struct hive_monitor hive_mte_monitor = {
    .name = "mte",
    .missing = missing,
    .create = create,
    .enter = hive_mte_enter,
    .resume = hive_mte_resume,
    .resume_signal = hive_mte_resume_signal,
    .leave = hive_mte_leave,
    .request = hive_mte_host_request,
    .signal = hive_mte_signal,
};
