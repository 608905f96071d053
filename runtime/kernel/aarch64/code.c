/* Only hive-scan can prove that code keeps to its masks, and nothing is loaded
 * into a static program. So none is admitted. */
#include "runtime/kernel/kernel.h"

#include <errno.h>

long hive_admit_code(uintptr_t address, size_t size) { return -EPERM; }
