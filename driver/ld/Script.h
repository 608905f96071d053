//===- Script.h - Generates the linker script -------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SCRIPT_H
#define HIVE_DRIVER_LD_SCRIPT_H

#include "driver/ld/Target.h"

namespace hive {

/// Fills in the target's template, and writes it to \p Path.
llvm::Error writeScript(const Job &Link, const Target &Machine,
                        const Survey &Found, llvm::StringRef Path);

} // namespace hive

#endif
