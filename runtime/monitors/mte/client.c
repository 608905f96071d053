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

const struct hive_monitor hive_mte_monitor = {
    .name = "mte",
    .missing = missing,
    .create = hive_mte_create,
    .enter = hive_mte_enter,
    .resume = hive_mte_resume,
    .resume_signal = hive_mte_resume_signal,
    .request = hive_mte_host_request,
    .signal = hive_mte_signal,
};
