//===- AvoidStackAddresses.cpp - Keep addresses off the control stack -----===//
//
// No masked pointer reaches a domain's control stack. Instruction selection
// computes such a pointer for two things that are valid C, so they are
// rewritten just before it.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Pipeline.h"
#include "passes/mir/Prepare.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace hive;

/// Selection turns "c ? a : b" on two stack arguments into a load through a
/// chosen address. It sees their loads only in the entry block, so empty that.
static void isolateStackArguments(Function &F) {
  constexpr uint64_t ArgumentRegisters = 8;
  uint64_t Registers = 0; // An overestimate.
  for (const Argument &Arg : F.args()) {
    Type *Ty = Arg.getType();
    const uint64_t Bytes =
        F.getDataLayout().getTypeAllocSize(Ty).getKnownMinValue();
    Registers += Ty->isAggregateType() || Bytes > 8 ? divideCeil(Bytes, 2) : 1;
  }
  BasicBlock &Entry = F.getEntryBlock();
  if (Registers > ArgumentRegisters)
    Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
}

/// A variable lane would be reached by storing the vector and indexing the
/// copy. Returns the same value made from selects, or null for anything else.
static Value *selectLane(Instruction &I) {
  if (!isa<ExtractElementInst, InsertElementInst>(I))
    return nullptr;
  Value *Vector = I.getOperand(0),
        *Index = I.getOperand(I.getNumOperands() - 1);
  const auto *Ty = dyn_cast<FixedVectorType>(Vector->getType());
  if (!Ty || isa<ConstantInt>(Index))
    return nullptr;

  IRBuilder<> Builder(&I);
  Index = Builder.CreateZExtOrTrunc(Index, Builder.getInt32Ty());
  Value *Result = PoisonValue::get(I.getType());
  for (unsigned Lane = 0; Lane < Ty->getNumElements(); ++Lane) {
    Value *Chosen = Builder.CreateICmpEQ(Index, Builder.getInt32(Lane));
    Value *Old = Builder.CreateExtractElement(Vector, Lane);
    if (isa<ExtractElementInst>(I))
      Result = Lane ? Builder.CreateSelect(Chosen, Old, Result) : Old;
    else
      Result = Builder.CreateInsertElement(
          Result, Builder.CreateSelect(Chosen, I.getOperand(1), Old), Lane);
  }
  return Result;
}

namespace {

struct AvoidStackAddresses : FunctionPass {
  static inline char ID;
  AvoidStackAddresses() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override {
    if (!MaskPolicy(F).isDomain())
      return false;
    isolateStackArguments(F);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Value *New = selectLane(I)) {
        I.replaceAllUsesWith(New);
        I.eraseFromParent();
      }
    return true;
  }
};

} // namespace

char &hive::AvoidStackAddressesID = AvoidStackAddresses::ID;
static const RegisterPass<AvoidStackAddresses>
    Registration("hive-avoid-stack-addresses",
                 "Hive: keep addresses off the control stack");
