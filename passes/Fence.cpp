//===- Fence.cpp - Keeps the optimiser on one side ------------------------===//
//
// Inlining, argument promotion and the folding of globals all move code or data
// between functions. Within a side that is wanted; across sides it would change
// whose rights apply. A symbol in llvm.compiler.used counts as having unseen
// users, so the optimiser leaves its signature and its contents alone.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Signature.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

using PinSet = SetVector<GlobalValue *>;

/// Nothing unwinds through a gate, so a domain's landing pads never run.
static void removeLandingPads(Function &F) {
  if (!F.hasPersonalityFn())
    return;
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
      changeToCall(Invoke);
  removeUnreachableBlocks(F);
  F.setPersonalityFn(nullptr);
}

static void prepareDomainCode(Function &F) {
  removeLandingPads(F);
  // The data stack does its job.
  F.removeFnAttr(Attribute::SafeStack);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      noteAggregateSizes(*Call);
}

static bool hasHostContent(const Module &M) {
  return any_of(M,
                [](const Function &F) {
                  return !F.isDeclaration() && !isInDomain(F);
                }) ||
         any_of(M.globals(), [](const GlobalVariable &Var) {
           return isWritableData(Var) && !isInDomain(Var);
         });
}

static void fenceCalls(Function &F, PinSet &Pinned) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm())
      continue;
    auto *Callee = dyn_cast<GlobalValue>(Call->getCalledOperand());
    // An unknown callee may become known, once its pointer is propagated.
    if (Callee && (Callee->isDeclaration() || getSide(*Callee) == getSide(F)))
      continue;
    Call->removeFnAttr(Attribute::AlwaysInline);
    Call->setIsNoInline();
    if (Callee)
      Pinned.insert(Callee);
  }
}

static void fenceModule(Module &M, PinSet &Pinned) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    fenceCalls(F, Pinned);
    if (F.hasAddressTaken())
      Pinned.insert(&F);
  }

  // This makes a definition inexact, so callers learn nothing from its body.
  // They might otherwise stop initialising an aggregate that it never reads,
  // which the crossing would still copy.
  for (GlobalValue *GV : Pinned)
    if (auto *F = dyn_cast_or_null<Function>(GV->getAliaseeObject()))
      F->addFnAttr(Attribute::NoBuiltin);

  // The host's variables too: one that points to a domain's only malloc block
  // could otherwise be replaced with the block.
  for (GlobalVariable &Var : M.globals())
    if (isWritableData(Var) && isInDomain(Var))
      Pinned.insert(&Var);
  for (StringRef Domain : getDomains(M))
    for (GlobalValue *GV : Reach(M, Domain).Mentioned)
      if (auto *Var = dyn_cast<GlobalVariable>(GV); Var && isWritableData(*Var))
        Pinned.insert(Var);
}

void hive::fenceSides(Module &M) {
  Settings S = Settings::read(M);
  for (Function &F : M)
    if (!isInDomain(F))
      S.place(F, getRole(F), HostSide);

  for (GlobalVariable &Var : M.globals())
    if (isInDomain(Var)) {
      // A constant could be merged with a public one, or folded into the host.
      Var.setConstant(false);
      Var.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    }

  const SmallSetVector<StringRef, 4> Domains = getDomains(M);
  if (Domains.empty())
    return;

  PinSet Pinned;
  for (Function *F : getDomainFunctions(M)) {
    prepareDomainCode(*F);
    if (getRole(*F) == Role::Entry)
      Pinned.insert(F);
  }

  // With one side, the optimiser has a free hand, and whatever variables it
  // makes out of others are that side's.
  const bool HasOneSide = Domains.size() == 1 && !hasHostContent(M);
  if (!S.PrivateCopy)
    S.DefaultDomain = HasOneSide ? Domains.front() : HostSide;
  S.write(M);
  if (!HasOneSide)
    fenceModule(M, Pinned);
  if (!Pinned.empty())
    appendToCompilerUsed(M, Pinned.getArrayRef());
}
