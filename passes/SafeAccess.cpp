//===- SafeAccess.cpp - Objects that no access can overrun ----------------===//

#include "passes/SafeAccess.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// How many bytes U's instruction touches through U. Nothing if that is
/// unknown, or if it does anything else with the pointer.
static std::optional<uint64_t> getAccessSize(const Use &U,
                                             const DataLayout &DL) {
  const User *I = U.getUser();
  if (isa<LifetimeIntrinsic>(I))
    return 0;
  if (isa<LoadInst>(I) ||
      (isa<StoreInst>(I) &&
       U.getOperandNo() == StoreInst::getPointerOperandIndex()))
    return DL.getTypeStoreSize(getLoadStoreType(I));
  if (const auto *Block = dyn_cast<MemIntrinsic>(I))
    if (const auto *Length = dyn_cast<ConstantInt>(Block->getLength()))
      return Length->getZExtValue();
  if (const auto *Call = dyn_cast<CallBase>(I); Call && Call->isArgOperand(&U))
    if (Type *Copied = Call->getParamByValType(Call->getArgOperandNo(&U)))
      return DL.getTypeAllocSize(Copied);
  return std::nullopt;
}

bool hive::isOnlyAccessedInBounds(const Value &Object, uint64_t Size,
                                  const DataLayout &DL) {
  return all_of(Object.uses(), [&](const Use &U) {
    if (const auto *Part = dyn_cast<GetElementPtrInst>(U.getUser())) {
      APInt Offset(DL.getIndexTypeSizeInBits(Part->getType()), 0);
      return Part->accumulateConstantOffset(DL, Offset) && Offset.ule(Size) &&
             isOnlyAccessedInBounds(*Part, Size - Offset.getZExtValue(), DL);
    }
    const std::optional<uint64_t> Bytes = getAccessSize(U, DL);
    return Bytes && *Bytes <= Size;
  });
}
