//===- Template.h - Objects that domains get copies of ----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_TEMPLATE_H
#define HIVE_DRIVER_LD_COPY_TEMPLATE_H

#include "driver/ld/Archive.h"
#include "driver/ld/Inventory.h"
#include <set>

namespace hive {

/// Archives that were compiled for no domain in particular. The linker cannot
/// search them, since a copy has other names, so members are chosen here.
class Template {
public:
  struct Member {
    ObjectBytes Bytes;
    Inventory Contents;
  };
  /// The indexes of some members.
  using Choice = std::set<size_t>;

  /// Adds the members of an archive, or an object.
  llvm::Error add(llvm::StringRef Path);

  llvm::ArrayRef<Member> members() const { return Members; }
  auto names() const { return Definers.keys(); }
  /// The first member that defines \p Name, strongly if any does.
  const Member *findDefiner(llvm::StringRef Name) const;

  /// Adds the definers of \p Wanted to \p Chosen, and those that they need.
  /// \p Resolve gives the name to seek for an undefined one, or "" for none.
  void
  choose(std::vector<llvm::StringRef> Wanted, Choice &Chosen,
         llvm::function_ref<llvm::StringRef(llvm::StringRef)> Resolve) const;

  /// Writes an archive with a \p Copy of each. It must be linked whole.
  llvm::Error
  write(llvm::StringRef Path, const Choice &Chosen,
        llvm::function_ref<llvm::Expected<ObjectBytes>(const Member &)> Copy)
      const;

private:
  std::vector<Member> Members;
  llvm::StringMap<size_t> Definers;
};

} // namespace hive

#endif
