//===- SymbolChecks.h - Whether files agree about names ---------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SYMBOLCHECKS_H
#define HIVE_DRIVER_LD_SYMBOLCHECKS_H

#include "driver/ld/Inventory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hive {

/// Reports each name that two units place differently, and each private
/// variable or function that is used from outside its domain.
llvm::Error checkPlacements(llvm::ArrayRef<Record> Records);

/// Reports each name that is declared in a domain, but whose definition in
/// \p Linked comes from an object with no record. \p FindDefiner names it.
llvm::Error checkForeignDefinitions(
    llvm::ArrayRef<Record> Records, const Inventory &Linked,
    llvm::function_ref<std::string(llvm::StringRef)> FindDefiner);

} // namespace hive

#endif
