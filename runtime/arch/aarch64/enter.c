/* One AArch64 program runs under whichever monitor start-up chooses. */
#include "runtime/host/host.h"

void __hive_enter(const struct hive_door *door, void *message) {
  __hive_monitor.enter(door, message);
}
