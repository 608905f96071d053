//===- PrivateLibc.h - A copy of libc for each domain -----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_PRIVATELIBC_H
#define HIVE_DRIVER_LD_COPY_PRIVATELIBC_H

#include "driver/ld/copy/Template.h"

namespace hive {

/// An archive that was compiled for HIVE_TEMPLATE_DOMAIN.
class PrivateLibc {
public:
  static llvm::Expected<PrivateLibc> load(llvm::StringRef Path);

  /// Writes an archive of the members that \p Program needs in \p Domain,
  /// renamed for that domain. It must be linked whole.
  llvm::Error instantiate(llvm::StringRef Domain, const Inventory &Program,
                          llvm::StringRef Path) const;

  /// What the program's call to a function does, from a sandbox.
  enum class Call : uint8_t { NotOurs, StaysInside, ReachesOut };
  Call classify(llvm::StringRef Function, llvm::StringRef Domain,
                const Inventory &Program) const;

private:
  llvm::Expected<ObjectBytes> copy(const Template::Member &Original,
                                   llvm::StringRef Domain,
                                   const Inventory &Program) const;

  Template Archive;
};

} // namespace hive

#endif
