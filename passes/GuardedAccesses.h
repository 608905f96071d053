//===- GuardedAccesses.h - The memory that code may touch -------*- C++ -*-===//

#ifndef HIVE_PASSES_GUARDEDACCESSES_H
#define HIVE_PASSES_GUARDEDACCESSES_H

#include "llvm/IR/Instruction.h"

namespace hive {

struct Access {
  llvm::Value *Pointer;
  uint64_t Size;
  bool IsWrite;
};

/// Rewrites what touches an unknown number of bytes into calls to the private
/// libc, which has guards of its own.
void lowerLongAccesses(llvm::Function &F);

/// Every range that I may read or write, except through a call. Computes their
/// addresses before I, and reports an I of which that cannot be said.
llvm::SmallVector<Access, 2> getAccesses(llvm::Instruction &I);

/// The range, if I checks a trusted leaf's buffer and a guard would do as well.
std::optional<Access> getCheckedRange(const llvm::Instruction &I);

} // namespace hive

#endif
