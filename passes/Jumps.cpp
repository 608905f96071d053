//===- Jumps.cpp - Gives each setjmp in a domain a site -------------------===//
//
// A jmp_buf may be public, so it only names a site in the caller's frame.
// The runtime lands only on the sites of functions that are still running:
//
//     __hive_open_sites(sites, count);
//     ... __hive_setjmp(&sites[i], buffer, save_mask) ...
//     __hive_close_sites(sites);
//     return;
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/Passes.h"
#include "passes/Signature.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hive;

static void lowerSetjmps(Function &F, ArrayRef<CallInst *> Setjmps) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  Type *Site = ArrayType::get(B.getInt64Ty(), HIVE_SITE_SIZE / sizeof(int64_t));
  Value *Sites = B.CreateAlloca(ArrayType::get(Site, Setjmps.size()));
  B.SetInsertPointPastAllocas(&F);
  emitRuntimeCall(B, "__hive_open_sites", B.getVoidTy(),
                  {Sites, B.getInt64(Setjmps.size())});

  for (auto [Index, Call] : enumerate(Setjmps)) {
    B.SetInsertPoint(Call);
    Value *SaveMask =
        Call->arg_size() > 1 ? Call->getArgOperand(1) : B.getInt32(0);
    CallInst *Lowered =
        emitRuntimeCall(B, "__hive_setjmp", Call->getType(),
                        {B.CreateConstGEP1_64(Site, Sites, Index),
                         Call->getArgOperand(0), SaveMask});
    Lowered->addFnAttr(Attribute::ReturnsTwice);
    Call->replaceAllUsesWith(Lowered);
    Call->eraseFromParent();
  }

  for (BasicBlock &BB : F)
    if (isa<ReturnInst>(BB.getTerminator())) {
      Instruction *TailCall = BB.getTerminatingMustTailCall();
      B.SetInsertPoint(TailCall ? TailCall : BB.getTerminator());
      emitRuntimeCall(B, "__hive_close_sites", B.getVoidTy(), {Sites});
    }
}

/// hive-check has rejected every other function that returns twice.
void hive::lowerJumps(Module &M) {
  for (Function *F : getDomainFunctions(M)) {
    SmallVector<CallInst *> Setjmps;
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->canReturnTwice() && !Call->arg_empty())
        Setjmps.push_back(Call);
    if (!Setjmps.empty())
      lowerSetjmps(*F, Setjmps);
  }
}
