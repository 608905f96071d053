//===- Script.h - Generates the linker script -------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SCRIPT_H
#define HIVE_DRIVER_LD_SCRIPT_H

#include "driver/ld/Inventory.h"
#include "driver/ld/Partition.h"

namespace hive {

/// Fills in the template at \p TemplatePath, and writes it to \p Path.
/// \p TrustedArchive is the path that lld is given for the trusted half.
llvm::Error writeScript(llvm::StringRef TemplatePath, const Partition &Split,
                        const Inventory &Program,
                        llvm::StringRef TrustedArchive, llvm::StringRef Path);

} // namespace hive

#endif
