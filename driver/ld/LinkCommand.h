//===- LinkCommand.h - The linker's command line ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_LINKCOMMAND_H
#define HIVE_DRIVER_LD_LINKCOMMAND_H

#include "driver/Support.h"
#include <map>

namespace hive {

using StandInMap = std::map<std::string, std::string, std::less<>>;

/// What Clang asks of the linker.
struct LinkCommand {
  /// Everything but the output, in its original order.
  Arguments Args;
  std::string Output = "a.out";
  /// The value of -m.
  std::string Emulation;
  std::string DependencyFile;
  /// From an input to the changed copy that lld is to read in its place.
  StandInMap StandIns;

  /// Returns the first option with one of these names, as it was written, or
  /// else "". A name has no dashes, and may end in "*".
  llvm::StringRef find(llvm::ArrayRef<llvm::StringRef> Names) const;
  bool has(llvm::ArrayRef<llvm::StringRef> Names) const {
    return !find(Names).empty();
  }

  static LinkCommand parse(llvm::ArrayRef<std::string> Args);
};

} // namespace hive

#endif
