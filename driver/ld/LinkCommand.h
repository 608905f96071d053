//===- LinkCommand.h - The linker's command line ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_LINKCOMMAND_H
#define HIVE_DRIVER_LD_LINKCOMMAND_H

#include "driver/Support.h"

namespace hive {

/// What Clang asks of the linker.
struct LinkCommand {
  std::string Output = "a.out";
  /// An option that makes lld write no program, such as -r or --version.
  std::optional<std::string> NoProgram;
  /// Everything but the output and -lc, in its original order.
  Arguments Args;
  bool NamesLibc = false;

  /// Refuses options whose result Hive could not protect.
  static llvm::Expected<LinkCommand> parse(llvm::ArrayRef<std::string> Args);
};

} // namespace hive

#endif
