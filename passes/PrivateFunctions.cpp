//===- PrivateFunctions.cpp - Names and guards each PRI_FUN ---------------===//
//
// A private function keeps its name, which is its address everywhere. Files
// that do not know its domain call it as f.hive.D. If the host can obtain that
// address, the function starts by checking that a domain is running it: that it
// has a tag (AArch64), or that its stack is in the arena (x86-64).
//
// Another domain can only get there by way of the host. The check is for the
// sake of a clear report: the first private access would fault anyway.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"

using namespace llvm;
using namespace hive;

static bool canBeCalledFromOutside(const Function &F) {
  return !F.hasLocalLinkage() ||
         F.hasAddressTaken(nullptr, /*IgnoreCallbackUses=*/false,
                           /*IgnoreAssumeLikeCalls=*/true,
                           /*IngoreLLVMUsed=*/true,
                           /*IgnoreARCAttachedCall=*/false,
                           /*IgnoreCastedDirectCall=*/true);
}

/// The guard comes before the prologue, so at its trap the arguments and the
/// stack are as the caller left them. A survey relies on that to make the call
/// again, in the domain.
static void insertGuard(Function &F) {
  F.setPrologueData(getHostTrap(*F.getParent(), HIVE_TRAP_PRIVATE_CALL));
}

/// A weak function gets no second name, which would outlive its replacement.
/// Its callers' own weak f.hive.D finds it by its first.
static void exportToDomain(GlobalValue &GV) {
  if (!GV.hasExternalLinkage())
    return;
  GlobalAlias *Alias =
      GlobalAlias::create(getNameInDomain(getSymbolName(GV), getSide(GV)), &GV);
  Alias->setVisibility(GV.getVisibility());
  Alias->setDSOLocal(GV.isDSOLocal());
}

void hive::guardPrivateFunctions(Module &M) {
  if (Settings::read(M).PrivateCopy)
    return;
  SmallVector<GlobalValue *> Private;
  for (GlobalValue &GV : M.global_values())
    if (getRole(GV) == Role::Fun && !GV.isDeclarationForLinker())
      Private.push_back(&GV);

  for (GlobalValue *GV : Private) {
    auto *F = dyn_cast<Function>(GV);
    if (F && !F->hasFnAttribute(Attribute::Naked) && canBeCalledFromOutside(*F))
      insertGuard(*F);
    exportToDomain(*GV);
  }
}
