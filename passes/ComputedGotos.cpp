//===- ComputedGotos.cpp - Keeps "goto *" to its function's labels --------===//
//
// The address of a label becomes its number, and the jump a switch, so that a
// corrupt one traps. LLVM's IndirectBrExpand does the same, but only for
// retpolines, and takes any other number for the first label.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"

using namespace llvm;
using namespace hive;

using Labels = DenseMap<BasicBlock *, ConstantInt *>;

/// Null if the block's address was never taken.
static ConstantInt *numberLabel(BasicBlock &BB, Labels &Numbers) {
  BlockAddress *Address = BlockAddress::lookup(&BB);
  if (!Address)
    return Numbers.lookup(&BB);
  ConstantInt *Number =
      ConstantInt::get(Type::getInt64Ty(BB.getContext()), Numbers.size() + 1);
  Address->replaceAllUsesWith(
      ConstantExpr::getIntToPtr(Number, Address->getType()));
  Address->destroyConstant();
  return Numbers[&BB] = Number;
}

static void lowerGoto(IndirectBrInst &Goto, Labels &Numbers) {
  BasicBlock &From = *Goto.getParent();
  auto *Bad = BasicBlock::Create(Goto.getContext(), "", Goto.getFunction());
  IRBuilder<> B(&Goto);
  SwitchInst *Switch =
      B.CreateSwitch(B.CreatePtrToInt(Goto.getAddress(), B.getInt64Ty()), Bad);
  SmallPtrSet<BasicBlock *, 16> Seen;
  for (BasicBlock *To : Goto.successors()) {
    ConstantInt *Number = numberLabel(*To, Numbers);
    if (Number && Seen.insert(To).second)
      Switch->addCase(Number, To);
    else
      To->removePredecessor(&From, /*KeepOneInputPHIs=*/true);
  }
  Goto.eraseFromParent();

  B.SetInsertPoint(Bad);
  emitTrap(B, HIVE_TRAP_BAD_TARGET);
  B.CreateUnreachable();
}

void hive::checkComputedGotos(Module &M) {
  const Settings S = Settings::read(M);
  for (Function &F : M) {
    if (!(isInDomain(F) ? S.TypedCalls : S.HostIntegrity))
      continue;
    Labels Numbers;
    for (BasicBlock &BB : F)
      if (auto *Goto = dyn_cast<IndirectBrInst>(BB.getTerminator()))
        lowerGoto(*Goto, Numbers);
  }
}
