//===- Linker.h - Links a program and its domains ---------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_LINKER_H
#define HIVE_DRIVER_LD_LINKER_H

#include "driver/ld/Target.h"

namespace hive {

class Linker {
public:
  Linker(const Job &Link, const Target &Machine, const Survey &Found)
      : Link(Link), Machine(Machine), Found(Found) {}

  /// Writes the program to \p Path. It has yet to be scanned.
  llvm::Error link(llvm::StringRef Path) const;

private:
  llvm::Expected<std::string> library(const llvm::Twine &Name) const;
  llvm::Error addRuntime(Arguments &Args) const;
  llvm::Error addPrivateLibcs(Arguments &Args) const;
  llvm::Expected<Arguments> arguments() const;
  llvm::Error checkLateObjects(llvm::StringRef Path) const;

  const Job &Link;
  const Target &Machine;
  const Survey &Found;
};

} // namespace hive

#endif
