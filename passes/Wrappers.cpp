//===- Wrappers.cpp - Puts boundary wrappers in the way of calls ----------===//
//
// The front end writes a wrapper for each function that has boundary
// annotations. An entry's is what its door leads to, which hive-entries sees
// to. A host function has one in each domain, and that domain's calls go there.
// A trusted leaf's takes its place, even as an address.
//
//===----------------------------------------------------------------------===//

#include "passes/Wrappers.h"

#include "passes/Annotations.h"
#include "passes/Passes.h"
#include "passes/Placement.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral ForwardsListAttribute = "hive-forwards-list";

static std::string getWrapperName(const Function &F, StringRef Domain) {
  return (WrapperPrefix + getSymbolName(F) + "." + Domain).str();
}

Function *hive::findWrapper(Function &F, StringRef Domain) {
  return F.getParent()->getFunction(getWrapperName(F, Domain));
}

Function *hive::findFront(Function &Entry) {
  return Entry.getParent()->getFunction(
      (FrontPrefix + getSymbolName(Entry)).str());
}

bool hive::handlesFaults(const Function &Front) {
  return any_of(instructions(Front), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    // In a private copy, the name has a suffix by now.
    return Call && Call->getCalledOperand()->getName().starts_with(RewindTest);
  });
}

bool hive::forwardsList(const CallBase &Call) {
  return Call.hasFnAttr(ForwardsListAttribute);
}

/// They would keep the annotated parameters in memory.
static void dropAnnotations(Module &M) {
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::var_annotation)
      for (User *U : make_early_inc_range(F.users()))
        if (StringRef Text; getConstantStringInfo(U->getOperand(1), Text) &&
                            Text.starts_with(BoundaryPrefix))
          cast<Instruction>(U)->eraseFromParent();
}

void hive::applyWrappers(Module &M) {
  dropAnnotations(M);
  SmallPtrSet<Constant *, 8> Optional;
  for (Function &Wrapper : M) {
    StringRef Name = Wrapper.getName();
    if (!Name.consume_front(WrapperPrefix))
      continue;
    Name = Name.rsplit('.').first;
    Function *F = M.getFunction(Name);
    if (!F && !(F = M.getFunction(("\1" + Name).str())))
      continue;

    if (isTrustedLeaf(*F)) {
      F->replaceUsesWithIf(&Wrapper, [&](Use &U) {
        const auto *I = dyn_cast<Instruction>(U.getUser());
        return !I || I->getFunction() != &Wrapper;
      });
      Optional.insert(&Wrapper);
      continue;
    }
    if (!isInDomain(*F))
      Optional.insert(&Wrapper);
    for (Use &U : make_early_inc_range(F->uses())) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (!Call || !Call->isCallee(&U))
        continue;
      if (Call->getFunction() == &Wrapper && F->isVarArg()) {
        Call->addFnAttr(Attribute::get(M.getContext(), ForwardsListAttribute));
        Call->setIsNoInline();
      } else if (Call->getFunction() != &Wrapper && !isInDomain(*F) &&
                 getSide(*Call->getFunction()) == getSide(Wrapper)) {
        U.set(&Wrapper);
      }
    }
  }
  if (!Optional.empty())
    removeFromUsedLists(M, [&](Constant *C) { return Optional.contains(C); });
}
