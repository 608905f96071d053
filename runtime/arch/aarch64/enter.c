/* One AArch64 program runs under whichever monitor start-up chooses. */
#include "runtime/host/host.h"
#include "runtime/monitors/cca/cca.h"
#include "runtime/monitors/mte/mte.h"

const struct hive_monitor *const hive_monitors[] = {&hive_cca_monitor,
                                                    &hive_mte_monitor, NULL};

void __hive_enter(const struct hive_door *door, void *message) {
  __hive_monitor.enter(door, message);
}
