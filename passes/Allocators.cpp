//===- Allocators.cpp - Keeps a domain's malloc its own -------------------===//
//
// A program that defines malloc replaces the host's heap. A domain's calls must
// still reach its private libc, or what it allocates would be public. The link
// step sees to that between files; this pass does within one, before the
// optimiser can see through an alias.
//
//===----------------------------------------------------------------------===//

#include "format/Allocators.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Tables.h"

#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace hive;

static void bindInDomain(GlobalValue &Allocator, StringRef Domain) {
  Module &M = *Allocator.getParent();
  const Reach R(M, Domain);
  if (!R.Mentioned.contains(&Allocator))
    return;
  Function *Own = Function::Create(
      cast<FunctionType>(Allocator.getValueType()), Function::ExternalLinkage,
      getNameInDomain(Allocator.getName(), Domain), M);
  Settings::read(M).place(*Own, Role::Internal, Domain);
  Allocator.replaceUsesWithIf(Own, [&](Use &U) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    return Call && Call->isCallee(&U) &&
           getSide(*Call->getFunction()) == Domain;
  });
  if (R.Addressed.contains(&Allocator))
    emitRoute(Allocator, Domain, *Own);
}

void hive::bindAllocators(Module &M) {
  for (const StringRef Name : AllocatorNames)
    if (GlobalValue *GV = M.getNamedValue(Name);
        GV && !GV->isDeclarationForLinker() && !GV->hasLocalLinkage() &&
        GV->getValueType()->isFunctionTy() && !isInDomain(*GV) &&
        getRole(*GV) != Role::Host)
      for (const StringRef Domain : getDomains(M))
        bindInDomain(*GV, Domain);
  keepRoutes(M);
}
