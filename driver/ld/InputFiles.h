//===- InputFiles.h - The files that a link uses ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INPUTFILES_H
#define HIVE_DRIVER_LD_INPUTFILES_H

#include "driver/ld/Workspace.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hive {

/// An object, an archive's member or a shared library.
struct InputFile {
  /// As lld shows it: PATH or PATH(MEMBER).
  std::string Name;
  /// The file name of the file or its archive, without the folder.
  std::string Container;
  std::unique_ptr<llvm::MemoryBuffer> Bytes;
};

/// Returns the files that lld would link, given \p Args, in its order.
llvm::Expected<std::vector<InputFile>> findInputFiles(const Workspace &Work,
                                                      Arguments Args);

} // namespace hive

#endif
