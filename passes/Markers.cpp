//===- Markers.cpp - Acts on what the front end says about arguments ------===//
//
// In a domain, a marked temporary has its padding cleared, and a va_list or an
// over-aligned argument gets an attribute that lasts until its call is lowered.
// The host has no secrets to keep from a domain, so its markers are only
// removed.
//
//===----------------------------------------------------------------------===//

#include "passes/Markers.h"

#include "passes/Passes.h"
#include "passes/Signature.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

/// A loop over words, which the optimiser unrolls and folds if it is short.
static void clearPadding(CallBase &Marker) {
  Value *Object = Marker.getArgOperand(0);
  auto *Mask = cast<GlobalVariable>(Marker.getArgOperand(1));
  const uint64_t Size = Mask->getValueType()->getArrayNumElements() - 1;
  const uint64_t Step = MinAlign(Size, sizeof(uint64_t));

  IRBuilder<> B(&Marker);
  auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(B.getInt64(Size / Step),
                                                        Marker.getIterator());
  B.SetInsertPoint(Body);
  Type *Word = B.getIntNTy(Step * 8);
  Value *Address = B.CreateInBoundsGEP(Word, Object, Index);
  Value *Contents = B.CreateAlignedLoad(Word, Address, Align(1));
  Value *Kept = B.CreateAlignedLoad(
      Word, B.CreateInBoundsGEP(Word, Mask, Index), Align(1));
  B.CreateAlignedStore(B.CreateAnd(Contents, Kept), Address, Align(1));
}

static void noteVaListArgument(CallBase &Marker) {
  for (Use &U : Marker.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isArgOperand(&U))
      Call->addParamAttr(Call->getArgOperandNo(&U),
                         getVaListAttribute(Call->getContext()));
}

/// An object that is not loaded is passed by address, which needs no alignment.
/// The code generator caps the attribute, so other calls keep their ABI.
static void noteAlignment(CallBase &Marker) {
  StringRef Text;
  uint64_t Bytes = 0;
  if (!getConstantStringInfo(Marker.getArgOperand(1), Text) ||
      Text.getAsInteger(/*Radix=*/10, Bytes))
    return;
  SmallVector<Value *> Work = {&Marker};
  while (!Work.empty()) {
    Value *V = Work.pop_back_val();
    for (Use &U : V->uses()) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (isa<GetElementPtrInst, LoadInst>(U.getUser()))
        Work.push_back(U.getUser());
      else if (Call && Call->isArgOperand(&U) && V->getType()->isArrayTy())
        Call->addParamAttr(
            Call->getArgOperandNo(&U),
            Attribute::getWithStackAlignment(Call->getContext(), Align(Bytes)));
    }
  }
}

/// What is annotated is the parameter's address: either the argument itself, or
/// a local that the argument has just been stored in.
static void noteVaListParameter(CallBase &Annotation) {
  Value *Address = Annotation.getArgOperand(0);
  auto *Param = dyn_cast<Argument>(Address);
  for (User *U : Address->users())
    if (auto *Store = dyn_cast<StoreInst>(U); Store && !Param)
      Param = dyn_cast<Argument>(Store->getValueOperand());
  if (Param)
    Param->addAttr(getVaListAttribute(Param->getContext()));
  else
    reportError(Annotation, "cannot tell which argument of this entry is its "
                            "va_list");
}

/// The marker's name, or empty if Call is none.
static StringRef getMarkerName(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (Call.getIntrinsicID() == Intrinsic::var_annotation)
    getConstantStringInfo(Call.getArgOperand(1), Name);
  return is_contained(
             {PaddingMarker, AlignmentMarker, VaListMarker, VaListAnnotation},
             Name)
             ? Name
             : "";
}

void hive::lowerMarkers(Module &M) {
  SmallVector<CallBase *> Markers;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (!getMarkerName(*Call).empty())
          Markers.push_back(Call);

  SmallSetVector<GlobalValue *, 8> Mentioned;
  for (CallBase *Marker : Markers) {
    if (isInDomain(*Marker->getFunction())) {
      const StringRef Name = getMarkerName(*Marker);
      if (Name == PaddingMarker)
        clearPadding(*Marker);
      else if (Name == AlignmentMarker)
        noteAlignment(*Marker);
      else if (Name == VaListMarker)
        noteVaListArgument(*Marker);
      else
        noteVaListParameter(*Marker);
    }
    for (Value *Operand : drop_begin(Marker->operand_values()))
      if (auto *GV = dyn_cast<GlobalValue>(Operand))
        Mentioned.insert(GV);
    if (!Marker->use_empty())
      Marker->replaceAllUsesWith(Marker->getArgOperand(0));
    Marker->eraseFromParent();
  }
  for (GlobalValue *GV : Mentioned)
    if (GV->use_empty())
      GV->eraseFromParent();
}
