//===- Archive.h - Reads and writes whole archives --------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_ARCHIVE_H
#define HIVE_DRIVER_LD_ARCHIVE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

namespace hive {

/// The bytes of an object file. Their identifier is its name.
using ObjectBytes = std::unique_ptr<llvm::MemoryBuffer>;

/// Any file but an archive is its own only member.
llvm::Expected<std::vector<ObjectBytes>> readMembers(llvm::StringRef Path);

llvm::Error writeMembers(llvm::StringRef Path,
                         llvm::ArrayRef<ObjectBytes> Members, bool WithIndex);

} // namespace hive

#endif
