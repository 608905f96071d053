/* What the driver says that this process's Realm holds. */
#ifndef USAGE_H
#define USAGE_H

#include "../../Inputs/check.h"
#include "monitor/abi/device.h"

#include <hive.h>
#include <sys/ioctl.h>

extern int hive_cca_device;

HIVE_HOST static struct hive_realm_usage usage(void) {
  struct hive_realm_usage result;
  EXPECT(ioctl(hive_cca_device, HIVE_IOCTL_USAGE, &result) == 0);
  return result;
}

#endif
