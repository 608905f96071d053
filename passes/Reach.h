//===- Reach.h - What one side's code can get to ----------------*- C++ -*-===//

#ifndef HIVE_PASSES_REACH_H
#define HIVE_PASSES_REACH_H

#include "passes/Placement.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hive {

/// Calls Visit on each global in the constant V, but not in their initialisers.
void forEachGlobalIn(llvm::Value *V,
                     llvm::function_ref<void(llvm::GlobalValue &)> Visit);

/// Follows calls, addresses and initialisers from a side's own functions and
/// variables, through helpers and through data that is nobody else's.
struct Reach {
  Reach(llvm::Module &M, llvm::StringRef Side);

  /// The side's functions, and the helpers that it would run.
  llvm::SetVector<llvm::Function *> Code;
  /// Every global that it names.
  llvm::SetVector<llvm::GlobalValue *> Mentioned;
  /// The functions and aliases of functions whose address it can obtain.
  llvm::SetVector<llvm::GlobalValue *> Addressed;
};

} // namespace hive

#endif
