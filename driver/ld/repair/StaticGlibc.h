//===- StaticGlibc.h - The real xrstor in libc.a ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_STATICGLIBC_H
#define HIVE_DRIVER_LD_REPAIR_STATICGLIBC_H

#include "driver/ld/repair/Image.h"

namespace hive::repair {

/// If the xrstor at \p Address is in one of glibc's lazy-binding trampolines,
/// makes it a call to the runtime, which restores the same state but for PKRU.
bool redirectGlibcXrstor(Image &Program, uint64_t Address);

} // namespace hive::repair

#endif
