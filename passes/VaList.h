//===- VaList.h - The target's va_list --------------------------*- C++ -*-===//

#ifndef HIVE_PASSES_VALIST_H
#define HIVE_PASSES_VALIST_H

#include "passes/Registers.h"

namespace hive {

///   AArch64   { __stack, __gr_top, __vr_top, __gr_offs, __vr_offs }
///   x86-64    { gp_offset, fp_offset, overflow_arg_area, reg_save_area }
inline llvm::StructType *getVaListType(const llvm::Module &M) {
  llvm::Type *Ptr = llvm::PointerType::getUnqual(M.getContext());
  llvm::Type *Int = llvm::Type::getInt32Ty(M.getContext());
  return isX86(M) ? llvm::StructType::get(Int, Int, Ptr, Ptr)
                  : llvm::StructType::get(Ptr, Ptr, Ptr, Int, Int);
}

inline uint64_t getVaListSize(const llvm::Module &M) {
  return M.getDataLayout().getTypeAllocSize(getVaListType(M));
}

} // namespace hive

#endif
