//===- Message.h - Arguments and results that cross a boundary --*- C++ -*-===//
//
// Nothing crosses in a register or by a hidden pointer. The caller packs the
// arguments into a message, the gate copies it, and a thunk on the other side
// unpacks it, makes the call, and overwrites the message with the result.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_MESSAGE_H
#define HIVE_PASSES_MESSAGE_H

#include "passes/Signature.h"

namespace hive {

class Message {
public:
  Message(const Signature &Sig, const llvm::DataLayout &DL);

  /// Packs Args, passes through Door, and returns the result, or null if there
  /// is none in registers. Only a domain gives a Target.
  llvm::Value *emitCrossing(llvm::IRBuilderBase &B,
                            llvm::ArrayRef<llvm::Value *> Args,
                            llvm::Value *Door, llvm::Value *Target) const;

  /// The arguments and the result take turns in this many bytes.
  uint64_t getSize() const { return std::max(ArgumentSize, ResultSize); }

  /// Whether a gate would copy exactly this message through Door.
  llvm::Value *emitFits(llvm::IRBuilderBase &B, llvm::Value *Door) const;

  /// Emits the internal door Name.hive-door, and its thunk. That runs beside
  /// Body and calls it; with no Body it runs in the host and calls the target.
  llvm::GlobalVariable *emitDoor(const llvm::Twine &Name, llvm::Function *Body,
                                 llvm::Function &Model,
                                 uint64_t Flags = 0) const;

private:
  struct Field {
    uint64_t Offset = 0;
    /// Set if the argument points to the field's contents.
    std::optional<uint64_t> AggregateSize;
  };

  void emitThunk(llvm::Function &Thunk, llvm::Value *Callee) const;

  Signature Sig;
  llvm::SmallVector<Field> Fields;
  uint64_t ArgumentSize = 0, ResultSize = 0;
};

} // namespace hive

#endif
