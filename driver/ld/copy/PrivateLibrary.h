//===- PrivateLibrary.h - A domain's copy of a library ----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_PRIVATELIBRARY_H
#define HIVE_DRIVER_LD_COPY_PRIVATELIBRARY_H

#include "driver/ld/Survey.h"
#include "driver/ld/copy/Template.h"
#include "llvm/ADT/StringSet.h"

namespace hive {

/// All that -fhive-link= gives to one domain.
class PrivateLibrary {
public:
  PrivateLibrary(Domain Owner, const Survey &Found);

  llvm::Error add(llvm::StringRef Path);

  const std::string &domain() const { return Owner.Name; }

  /// Whether the domain's references to \p Name mean the library's.
  bool provides(llvm::StringRef Name) const;
  bool isCode(llvm::StringRef Name) const;
  /// Whether it is a function that also has the name that calls go by.
  bool isCallable(llvm::StringRef Name) const;
  /// What the copy calls \p Name, or a symbol that is derived from it.
  std::string privateName(llvm::StringRef Name) const;

  /// Chooses the members that \p Name needs. Returns whether any is new.
  bool require(llvm::StringRef Name);

  /// Writes an archive of those. It must be linked whole.
  llvm::Error write(llvm::StringRef Path) const;

private:
  llvm::Error check(const Template::Member &M, llvm::StringRef Path) const;
  llvm::Expected<ObjectBytes> copy(const Template::Member &Original) const;

  Domain Owner;
  /// What the program itself defines in the domain.
  llvm::StringSet<> Replaced;
  Template Archives;
  Template::Choice Chosen;
};

/// Returns x for x, x.hive.D or x.hive-door.
inline llvm::StringRef stemOf(llvm::StringRef Symbol) {
  return Symbol.split(".hive").first;
}

} // namespace hive

#endif
