//===- InputFiles.h - The files that a link uses ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INPUTFILES_H
#define HIVE_DRIVER_LD_INPUTFILES_H

#include "driver/ld/LinkCommand.h"
#include "driver/ld/Workspace.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace hive {

/// An object, an archive's member or a shared library.
struct InputFile {
  /// As lld shows it: PATH or PATH(MEMBER).
  std::string Name;
  /// The file itself, or its archive.
  std::string Path;
  std::unique_ptr<llvm::MemoryBuffer> Bytes;

  llvm::StringRef container() const { return llvm::sys::path::filename(Path); }
};

/// Returns the files that lld would link, given \p Args, in its order.
llvm::Expected<std::vector<InputFile>>
findInputFiles(const Workspace &Work, Arguments Args,
               const StandInMap &StandIns);

} // namespace hive

#endif
