/* An instance's way to the gates. It must have no data frame: the
 * stack that it would be on changes under it. */
#include "runtime/core/instances/abi.h"

void __hive_cross(const struct hive_door *door, void *message, void *target);

void __hive_cross_from_instance(const struct hive_door *door, void *message,
                                void *target) {
  uint64_t sizes = (uint64_t)door->result_size << 32 | door->argument_size;
  __hive_cross(
      door,
      (void *)__hive_request(HIVE_SWITCH_PAUSE, (uintptr_t)message, sizes),
      target);
  __hive_request(HIVE_SWITCH_RESUME, 0, sizes);
}
