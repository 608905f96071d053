//===- Wrappers.h - Boundary wrappers ---------------------------*- C++ -*-===//

#ifndef HIVE_PASSES_WRAPPERS_H
#define HIVE_PASSES_WRAPPERS_H

#include "llvm/IR/InstrTypes.h"

namespace hive {

/// The function of Domain that applies F's boundary annotations, if any.
llvm::Function *findWrapper(llvm::Function &F, llvm::StringRef Domain);

/// The function of the host's that outsiders reach in place of Entry, if any.
llvm::Function *findFront(llvm::Function &Entry);
bool handlesFaults(const llvm::Function &Front);

/// Whether Call is a wrapper's call of a variadic entry. Its last argument is
/// then the address of the va_list that the entry is to read.
bool forwardsList(const llvm::CallBase &Call);

} // namespace hive

#endif
