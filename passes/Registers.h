//===- Registers.h - The machine state that generated code uses -*- C++ -*-===//
//
// Each primitive has a form for AArch64, whose registers docs/masks.md
// describes, and one for x86-64, where rsp alone says which lane is running.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_REGISTERS_H
#define HIVE_PASSES_REGISTERS_H

#include "format/hive_format.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

namespace hive {

inline bool isX86(const llvm::Module &M) { return M.getTargetTriple().isX86(); }
inline bool isX86(const llvm::IRBuilderBase &B) {
  return isX86(*B.GetInsertBlock()->getModule());
}

constexpr llvm::StringLiteral DataStackRegister = "x28";

llvm::Value *readRegister(llvm::IRBuilderBase &B, llvm::StringRef Name);
void writeRegister(llvm::IRBuilderBase &B, llvm::StringRef Name,
                   llvm::Value *V);

/// A pointer to the byte at Offset in the running domain's lane.
llvm::Value *getLaneAddress(llvm::IRBuilderBase &B, uint64_t Offset);

/// Appends the DWARF operations that push the same address.
void describeLaneAddress(const llvm::Module &M, uint64_t Offset,
                         llvm::SmallVectorImpl<uint64_t> &Formula);

/// Marks one of the compiler's own accesses, which gets no guard.
void markUnguarded(llvm::Instruction &I);
bool isUnguarded(const llvm::Instruction &I);

/// Calls __hive_request, with integers.
llvm::CallInst *emitRequest(llvm::IRBuilderBase &B, unsigned Request,
                            llvm::Value *First, llvm::Value *Second);

/// Name.hive.Domain, which the link step defines.
llvm::GlobalVariable *getLinkSymbol(llvm::Module &M, llvm::StringRef Name,
                                    llvm::StringRef Domain);

/// Sets U, an instruction's operand, to what Emit computes just in time for it.
void replaceOperand(
    llvm::Use &U,
    llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &)> Emit);

/// Machine code for the start of a function, which asks for the report
/// HIVE_TRAP_* if the host is running it. It changes no argument.
llvm::Constant *getHostTrap(llvm::Module &M, unsigned Reason);

/// Whether Pointer is in the code of the domain that B is in.
llvm::Value *isInWindow(llvm::IRBuilderBase &B, llvm::Value *Pointer);

/// Asks for the report HIVE_TRAP_*. The caller ends the block.
void emitTrap(llvm::IRBuilderBase &B, unsigned Reason);

/// V, in a register. Nothing folds it, and a call through it stays indirect.
llvm::Value *hideValue(llvm::IRBuilderBase &B, llvm::Value *V);

} // namespace hive

#endif
