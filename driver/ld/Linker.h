//===- Linker.h - Links a program and its domains ---------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_LINKER_H
#define HIVE_DRIVER_LD_LINKER_H

#include "driver/Installation.h"
#include "driver/LinkOptions.h"
#include "driver/ld/Inventory.h"
#include "driver/ld/LinkCommand.h"
#include "driver/ld/Partition.h"
#include "driver/ld/Workspace.h"

namespace hive {

class Linker {
public:
  Linker(const Installation &Hive, const Workspace &Work,
         const LinkCommand &Command, LinkOptions Options)
      : Hive(Hive), Work(Work), Command(Command), Options(Options) {}

  /// Writes the program to \p Path. It has yet to be scanned.
  llvm::Error link(llvm::StringRef Path);

private:
  Arguments trialArguments(llvm::StringRef Output) const;
  std::string findDefiner(llvm::StringRef Name) const;
  llvm::Error survey();

  llvm::Error addFile(const llvm::Twine &Name, Arguments &Args) const;
  llvm::Error addSysrootFiles(llvm::ArrayRef<llvm::StringRef> Names,
                              Arguments &Args) const;
  llvm::Error addPrivateLibcs(Arguments &Args) const;
  llvm::Error addRuntime(Arguments &Args) const;
  llvm::Error addInputs(Arguments &Args) const;
  llvm::Error addLayout(Arguments &Args) const;
  llvm::Error checkLateObjects(llvm::StringRef Path) const;
  llvm::StringRef libraryFolder() const;

  const Installation &Hive;
  const Workspace &Work;
  const LinkCommand &Command;
  LinkOptions Options;

  /// The user's objects, without libc and the runtime.
  Inventory Program;
  Partition Split;
};

} // namespace hive

#endif
