//===- Coercions.cpp - Defines the spare bytes of a register --------------===//
//
// A structure of 12 bytes may travel in two 8-byte registers. Clang copies it
// to a temporary of the larger size and loads that whole, so the last bytes are
// whatever the domain left on its stack. This pass clears such a temporary
// first. The optimiser folds the two away again, into a zero extension.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hive;

/// The size of what I writes at the start of Local, if it does.
static std::optional<uint64_t> getSizeWritten(const User &I,
                                              const AllocaInst &Local) {
  if (const auto *Copy = dyn_cast<MemCpyInst>(&I);
      Copy && Copy->getRawDest() == &Local)
    if (const auto *Length = dyn_cast<ConstantInt>(Copy->getLength()))
      return Length->getZExtValue();
  if (const auto *Store = dyn_cast<StoreInst>(&I);
      Store && Store->getPointerOperand() == &Local)
    if (const TypeSize Size = Local.getDataLayout().getTypeStoreSize(
            Store->getValueOperand()->getType());
        Size.isFixed())
      return Size.getFixedValue();
  return std::nullopt;
}

static bool onlyReads(const User *U) {
  return isa<LoadInst, LifetimeIntrinsic>(U) ||
         (isa<GetElementPtrInst>(U) && all_of(U->users(), onlyReads));
}

/// Clears Local before its one write, if that does not fill it.
static void clearIfPartlyWritten(AllocaInst &Local) {
  User *Write = find_singleton<User>(
      Local.users(), [](User *U, bool) { return onlyReads(U) ? nullptr : U; });
  const std::optional<TypeSize> Size =
      Local.getAllocationSize(Local.getDataLayout());
  if (!Write || !Size || !Size->isFixed())
    return;
  // A vector of three elements is stored with a fourth that is undefined.
  if (auto *Widen = dyn_cast<ShuffleVectorInst>(Write->getOperand(0));
      Widen && isa<UndefValue>(Widen->getOperand(1)))
    Widen->setOperand(1,
                      Constant::getNullValue(Widen->getOperand(1)->getType()));

  const std::optional<uint64_t> Written = getSizeWritten(*Write, Local);
  // No ABI passes more than two words like this.
  if (!Written || *Written >= *Size || *Size > 2 * sizeof(uint64_t))
    return;
  IRBuilder<> B(cast<Instruction>(Write));
  B.CreateAlignedStore(B.getIntN(Size->getFixedValue() * CHAR_BIT, 0), &Local,
                       Local.getAlign());
}

void hive::defineCoercions(Module &M) {
  SmallSetVector<AllocaInst *, 8> Passed;
  for (Function *F : getDomainFunctions(M))
    for (Instruction &I : instructions(*F)) {
      if (!isa<CallBase, ReturnInst>(I) || isa<IntrinsicInst>(I))
        continue;
      for (Value *Operand : I.operand_values())
        if (auto *Load = dyn_cast<LoadInst>(Operand))
          if (auto *Local = dyn_cast<AllocaInst>(
                  getUnderlyingObject(Load->getPointerOperand())))
            Passed.insert(Local);
    }
  for (AllocaInst *Local : Passed)
    clearIfPartlyWritten(*Local);
}
