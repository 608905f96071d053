//===- Marks.h - Function types, as the machine checks them -----*- C++ -*-===//
//
// hive_format.h describes a mark. The scheme is KCFI's, which cannot be used as
// it is: it marks every external function, puts data among AArch64's code, and
// traps where a pointer has to be routed.
//
// Two types have the same mark if their calls look the same in IR. So all
// pointers are alike, as are integers of one width, and "..." does not count.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_MARKS_H
#define HIVE_PASSES_MARKS_H

#include "llvm/IR/IRBuilder.h"

namespace hive {

/// The host's marks differ from the domains'.
llvm::ConstantInt *getMark(const llvm::Module &M, const llvm::FunctionType &Ty,
                           llvm::StringRef Side);

/// The mark that the target of Call needs.
llvm::ConstantInt *getMark(const llvm::CallBase &Call);

/// Whether nothing else has to come directly before F.
bool canBeMarked(const llvm::Function &F);

/// Puts Mark before F, and keeps F aligned.
void setMark(llvm::Function &F, llvm::Constant *Mark);

/// The form in which code holds Mark, and passes it to the runtime. On x86-64
/// the mark itself, as an immediate, would make the next instruction a target.
llvm::ConstantInt *getNegatedMark(llvm::ConstantInt *Mark);

/// Whether the function at Pointer has Mark.
llvm::Value *hasMark(llvm::IRBuilderBase &B, llvm::Value *Pointer,
                     llvm::ConstantInt *Mark);

} // namespace hive

#endif
