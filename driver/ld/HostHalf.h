//===- HostHalf.h - Puts the runtime in front of libc -----------*- C++ -*-===//
//
// The runtime must see every call of functions such as sigaction. In a static
// program it defines __wrap_NAME. In a dynamic one it defines NAME itself, and
// the program exports that, so that shared libraries call it too.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_HOSTHALF_H
#define HIVE_DRIVER_LD_HOSTHALF_H

#include "driver/ld/Archive.h"
#include "driver/ld/Inventory.h"
#include "driver/ld/Workspace.h"

namespace hive {

/// The archive that holds the runtime's host half.
class HostHalf {
public:
  static llvm::Expected<HostHalf> load(llvm::StringRef Path);

  /// Adds the options that send calls of NAME to __wrap_NAME.
  void addWraps(Arguments &Args) const;

  /// Adds the options that export what the runtime interposes, and hide
  /// everything else of Hive's, whatever the program's own options say.
  llvm::Error addExports(const Workspace &Work, Arguments &Args) const;

  /// Adds the members as objects, which --exclude-libs does not affect.
  llvm::Error addMembers(const Workspace &Work, Arguments &Args) const;

  /// Checks that addExports had its effect on the program at \p Path, whose own
  /// objects are \p Program.
  llvm::Error checkExports(llvm::StringRef Path,
                           const Inventory &Program) const;

private:
  std::vector<ObjectBytes> Members;
  std::vector<std::string> Wrapped, Interposed;
};

} // namespace hive

#endif
