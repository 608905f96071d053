//===- SymbolChecks.h - Whether files agree about names ---------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SYMBOLCHECKS_H
#define HIVE_DRIVER_LD_SYMBOLCHECKS_H

#include "driver/ld/Inventory.h"
#include "llvm/ADT/ArrayRef.h"

namespace hive {

/// Reports each name that two units place differently, and each private
/// variable or function that is used from outside its domain.
llvm::Error checkPlacements(llvm::ArrayRef<Record> Records);

/// The definition of each name that a linker keeps.
struct Definitions {
  struct Entry {
    Inventory::Symbol Symbol;
    llvm::StringRef File;
    bool Shared = false;
  };

  /// Files are added in link order.
  void add(llvm::StringRef File, const Inventory &Contents, bool Shared);

  llvm::StringMap<Entry> ByName;
};

/// Reports each name that is declared in a domain, but whose definition comes
/// from a shared library or an object with no record.
llvm::Error checkForeignDefinitions(llvm::ArrayRef<Record> Records,
                                    const Definitions &Chosen);

} // namespace hive

#endif
