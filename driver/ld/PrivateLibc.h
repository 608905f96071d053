//===- PrivateLibc.h - A copy of libc for each domain -----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_PRIVATELIBC_H
#define HIVE_DRIVER_LD_PRIVATELIBC_H

#include "driver/ld/Inventory.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Object/Archive.h"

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
  struct Member {
    llvm::MemoryBufferRef Bytes;
    Inventory Contents;
  };

  llvm::Error addMember(const llvm::object::Archive::Child &Child);
  llvm::SetVector<size_t> select(llvm::StringRef Domain,
                                 const Inventory &Program) const;

  std::unique_ptr<llvm::MemoryBuffer> File;
  std::vector<Member> Members;
  /// The member that defines each name; a strong definition if there is one.
  llvm::StringMap<size_t> Definers;
};

} // namespace hive

#endif
