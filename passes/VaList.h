//===- VaList.h - AArch64's va_list -----------------------------*- C++ -*-===//

#ifndef HIVE_PASSES_VALIST_H
#define HIVE_PASSES_VALIST_H

#include "llvm/IR/DerivedTypes.h"

namespace hive {

/// { __stack, __gr_top, __vr_top, __gr_offs, __vr_offs }. With both offsets
/// zero no saved register is left, so va_arg takes everything from __stack.
inline llvm::StructType *getVaListType(llvm::LLVMContext &C) {
  llvm::Type *Ptr = llvm::PointerType::getUnqual(C);
  llvm::Type *Int = llvm::Type::getInt32Ty(C);
  return llvm::StructType::get(Ptr, Ptr, Ptr, Int, Int);
}

} // namespace hive

#endif
