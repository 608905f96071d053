//===- LinkCommand.h - The linker's command line ----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_LINKCOMMAND_H
#define HIVE_DRIVER_LD_LINKCOMMAND_H

#include "driver/Support.h"

namespace hive {

/// What Clang asks of the linker.
struct LinkCommand {
  std::string Output = "a.out";
  /// Whether the result is not a program: a partial link, or only a message.
  bool PassThrough = false;
  /// Everything but the output and -lc, in its original order.
  Arguments Args;
  bool NamesLibc = false;

  /// Refuses options whose result Hive could not protect.
  static llvm::Expected<LinkCommand> parse(llvm::ArrayRef<std::string> Args);
};

} // namespace hive

#endif
