//===- Divisions.cpp - Makes division by zero a fault on AArch64 ----------===//
//
// The processor gives 0 and goes on, so a domain could not be rewound from it.
// The runtime turns this trap into the SIGFPE that x86-64 raises.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

static void checkDivisor(Instruction &Division) {
  IRBuilder<> B(&Division);
  Value *IsZero = B.CreateIsNull(Division.getOperand(1));
  if (IsZero->getType()->isVectorTy())
    IsZero = B.CreateOrReduce(IsZero);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      IsZero, &Division, /*Unreachable=*/true,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  B.SetCurrentDebugLocation(Division.getDebugLoc());
  emitTrap(B, HIVE_TRAP_DIVISION);
}

void hive::checkDivisions(Module &M) {
  if (isX86(M))
    return;
  SmallVector<Instruction *> Divisions;
  for (Function *F : getDomainFunctions(M))
    for (Instruction &I : instructions(*F))
      if (I.isIntDivRem() &&
          !isKnownNonZero(I.getOperand(1), M.getDataLayout()))
        Divisions.push_back(&I);
  for (Instruction *Division : Divisions)
    checkDivisor(*Division);
}
