//===- Installation.h - Where the toolchain's files are ---------*- C++ -*-===//

#ifndef HIVE_DRIVER_INSTALLATION_H
#define HIVE_DRIVER_INSTALLATION_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>

namespace hive {

/// The folder lib/hive, found from the running program so that the toolchain
/// can be moved.
class Installation {
public:
  /// \p FromProgram leads from the running program's folder to lib/hive.
  Installation(const char *Argv0, llvm::StringRef FromProgram);

  std::string path(const llvm::Twine &Relative) const;

  /// Like path(), but a missing file is an error.
  llvm::Expected<std::string> require(const llvm::Twine &Relative) const;

  /// Finds a program of the LLVM that the plugin was built for.
  static llvm::Expected<std::string> findLLVMTool(llvm::StringRef Name);

private:
  std::string Root;
};

} // namespace hive

#endif
