//===- FrameLayout.h - Offsets of fixed-size locals -------------*- C++ -*-===//

#ifndef HIVE_PASSES_FRAMELAYOUT_H
#define HIVE_PASSES_FRAMELAYOUT_H

#include "llvm/IR/Instructions.h"

namespace hive {

/// The data stack pointer is always a multiple of this.
constexpr llvm::Align DataStackAlign = llvm::Align::Constant<16>();

/// Locals whose lifetimes never overlap share their space.
struct FrameLayout {
  FrameLayout(const llvm::Function &F,
              llvm::ArrayRef<llvm::AllocaInst *> Locals);

  /// Upward from the frame's base, in the order of Locals.
  llvm::SmallVector<uint64_t> Offsets;
  uint64_t Size = 0;
  llvm::Align Alignment = DataStackAlign;
};

} // namespace hive

#endif
