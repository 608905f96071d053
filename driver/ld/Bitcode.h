//===- Bitcode.h - Objects that have no native code -------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_BITCODE_H
#define HIVE_DRIVER_LD_BITCODE_H

#include "driver/ld/Inventory.h"

namespace hive {

/// Returns the globals and the record of a file of LLVM bitcode. It is an error
/// if the file needs protection, which a linker's code generator cannot give.
llvm::Expected<Inventory> readBitcode(llvm::MemoryBufferRef Buffer);

} // namespace hive

#endif
