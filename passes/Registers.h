//===- Registers.h - Registers that generated code uses ---------*- C++ -*-===//
//
// docs/masks.md gives their contract.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_REGISTERS_H
#define HIVE_PASSES_REGISTERS_H

#include "format/hive_format.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace hive {

constexpr llvm::StringLiteral TagRegister = "x18";
constexpr llvm::StringLiteral DataStackRegister = "x28";

inline llvm::Value *nameRegister(llvm::LLVMContext &C, llvm::StringRef Name) {
  return llvm::MetadataAsValue::get(
      C, llvm::MDNode::get(C, llvm::MDString::get(C, Name)));
}

inline llvm::Value *readRegister(llvm::IRBuilderBase &B, llvm::StringRef Name) {
  return B.CreateIntrinsic(llvm::Intrinsic::read_register, B.getInt64Ty(),
                           nameRegister(B.getContext(), Name), {}, Name);
}

inline void writeRegister(llvm::IRBuilderBase &B, llvm::StringRef Name,
                          llvm::Value *V) {
  B.CreateIntrinsic(llvm::Intrinsic::write_register, B.getInt64Ty(),
                    {nameRegister(B.getContext(), Name), V});
}

/// Whether Pointer is in the running domain's code window, as x30 always is.
inline llvm::Value *isInWindow(llvm::IRBuilderBase &B, llvm::Value *Pointer) {
  auto *Ty = llvm::FunctionType::get(B.getInt64Ty(), B.getPtrTy(), false);
  llvm::CallInst *Difference = B.CreateCall(
      llvm::InlineAsm::get(Ty, "eor $0, $1, x30", "=r,r", false), Pointer);
  Difference->setDoesNotAccessMemory();
  return B.CreateIsNull(B.CreateLShr(Difference, HIVE_WINDOW_BITS), "inside");
}

/// Pointer, in a register, so that a call through it stays indirect.
inline llvm::Value *hideValue(llvm::IRBuilderBase &B, llvm::Value *Pointer) {
  auto *Ty = llvm::FunctionType::get(B.getPtrTy(), B.getPtrTy(), false);
  llvm::CallInst *Copy =
      B.CreateCall(llvm::InlineAsm::get(Ty, "", "=r,0", false), Pointer);
  Copy->setDoesNotAccessMemory();
  return Copy;
}

} // namespace hive

#endif
