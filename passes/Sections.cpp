//===- Sections.cpp - Puts each domain's symbols in its sections ----------===//
//
// One section a symbol, so that the linker can drop what is unused.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Tables.h"

#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

static void setSection(GlobalObject &GO, StringRef Kind) {
  const std::string Suffix = getNameInDomain("", getSide(GO));
  StringRef Name = getSymbolName(GO);
  Name.consume_back(Suffix);
  GO.setSection((Kind + Suffix + "." + Name).str());
}

static void placeVariable(GlobalVariable &Var) {
  // The optimiser may have found that nothing writes it, but only data pages
  // can be protected.
  Var.setConstant(false);
  Var.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  // A common symbol has no section.
  if (Var.hasCommonLinkage())
    Var.setLinkage(GlobalValue::WeakAnyLinkage);
  // The template of the thread-locals.
  if (Var.hasSection())
    return;
  const Constant *Init = Var.getInitializer();
  const bool IsZero = Init->isNullValue() || isa<UndefValue>(Init);
  // An instance's variables are one range.
  setSection(Var, IsZero && !hasInstances(*Var.getParent(), getSide(Var))
                      ? ".bss"
                      : ".data");
}

/// Any other link step would merge the domain into the host without a word. It
/// fails on this reference instead, which section collection has to keep, and
/// which a shared library cannot leave to the loader.
static void requireLinkStep(Module &M, StringRef Domain) {
  auto *Party = cast<GlobalValue>(getParty(M, Domain));
  Party->setVisibility(GlobalValue::HiddenVisibility);
  appendToUsed(M, new GlobalVariable(M, Party->getType(), /*isConstant=*/true,
                                     GlobalValue::PrivateLinkage, Party,
                                     "hive.party"));
}

void hive::assignSections(Module &M) {
  const Settings S = Settings::read(M);
  for (GlobalVariable &Var : M.globals())
    if (isInDomain(Var) && !Var.isDeclarationForLinker())
      placeVariable(Var);
  for (Function *F : getDomainFunctions(M))
    setSection(*F, ".text");
  keepRoutes(M);
  if (!S.PrivateCopy)
    for (StringRef Domain : getDomains(M))
      requireLinkStep(M, Domain);
  Settings::drop(M);
  setFlags(M, {});
}
