//===- DataStack.h - Code that moves the data stack's pointer ---*- C++ -*-===//

#ifndef HIVE_PASSES_DATASTACK_H
#define HIVE_PASSES_DATASTACK_H

#include "llvm/IR/IRBuilder.h"

namespace hive {

/// The data stack's pointer is always a multiple of this.
constexpr llvm::Align DataStackAlign = llvm::Align::Constant<16>();

/// The running thread's data stack, for one stretch of straight-line code.
/// Pointers into it are 64-bit integers.
class DataStack {
public:
  explicit DataStack(llvm::IRBuilderBase &B);

  llvm::Value *read();
  void write(llvm::Value *Pointer);

  /// Moves the pointer down from Old by Size bytes, and on to a multiple of A.
  /// Returns the new pointer, and leaves the builder before the same
  /// instruction, which is then in a new block.
  llvm::Value *allocate(llvm::Value *Old, llvm::Value *Size, llvm::Align A);

  /// Frees the latest allocation, which returned Base and had no padding.
  void release(llvm::Value *Base, uint64_t Size);

private:
  llvm::Value *getWord(uint64_t Offset);
  llvm::Value *readLimit(llvm::Value *Old);
  void check(llvm::Value *New, llvm::Value *Limit);

  llvm::IRBuilderBase &B;
  const bool IsGuarded;
  /// Null where the pointer has a register.
  llvm::Value *Lane = nullptr;
};

} // namespace hive

#endif
