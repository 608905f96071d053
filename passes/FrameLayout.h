//===- FrameLayout.h - Offsets of fixed-size locals -------------*- C++ -*-===//

#ifndef HIVE_PASSES_FRAMELAYOUT_H
#define HIVE_PASSES_FRAMELAYOUT_H

#include "passes/DataStack.h"

namespace hive {

/// Locals whose lifetimes never overlap share their space. If the stack
/// protector applies to F, arrays come last, and a canary follows them.
struct FrameLayout {
  FrameLayout(llvm::Function &F, llvm::ArrayRef<llvm::AllocaInst *> Locals);

  /// Upward from the frame's base, in the order of Locals.
  llvm::SmallVector<uint64_t> Offsets;
  std::optional<uint64_t> CanaryOffset;
  uint64_t Size = 0;
  llvm::Align Alignment = DataStackAlign;
};

} // namespace hive

#endif
