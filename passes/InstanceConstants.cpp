//===- InstanceConstants.cpp - Constants that differ between instances ----===//
//
// A constant that holds the address of an instance's variable becomes a
// variable too. If that depends on a name that the file only declares, the
// constant gets a section of its own, and the link step decides: it stays
// public if it is put before the variables.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/InstanceVariables.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Record.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace hive;

bool hive::isUndecided(const GlobalValue &GV) {
  return GV.getSection().contains(HIVE_UNDECIDED_INFIX);
}

static SmallSetVector<GlobalValue *, 4> getTargets(GlobalVariable &Var,
                                                   StringRef Domain) {
  SmallSetVector<GlobalValue *, 4> Targets;
  forEachGlobalIn(Var.getInitializer(), [&](GlobalValue &GV) {
    if (mayBeInTemplate(GV, Domain))
      Targets.insert(&GV);
  });
  return Targets;
}

/// Adopts each constant for which Decides has a target. One may point to
/// another, so this repeats.
static SmallVector<GlobalVariable *>
adopt(Module &M, StringRef Domain,
      function_ref<bool(GlobalVariable &, const GlobalValue &)> Decides) {
  const Settings S = Settings::read(M);
  SmallVector<GlobalVariable *> Adopted;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Adopted.size()) != Adopted.size();)
    for (GlobalVariable &Var : M.globals())
      if (Var.isConstant() && !Var.isDeclarationForLinker() &&
          getRole(Var) == Role::None && !Var.hasSection() &&
          any_of(getTargets(Var, Domain),
                 [&](const GlobalValue *GV) { return Decides(Var, *GV); })) {
        S.place(Var, Role::Var, Domain);
        Adopted.push_back(&Var);
      }
  return Adopted;
}

static void describe(json::OStream &J, GlobalVariable &Var) {
  J.attribute("section", Var.getSection());
  J.attributeArray("targets", [&] {
    for (const GlobalValue *GV : getTargets(Var, getSide(Var)))
      J.value(GV->hasLocalLinkage() ? GV->getSection().str()
                                    : toUTF8(getSymbolName(*GV)));
  });
}

static void leaveToLink(Module &M, ArrayRef<GlobalVariable *> Constants) {
  // Two files that get the same name at worst share a verdict of private.
  for (GlobalVariable *Var : Constants)
    Var->setSection(getNameInDomain(".data", getSide(*Var)) +
                    HIVE_UNDECIDED_INFIX "." +
                    utohexstr(xxh3_64bits(M.getSourceFileName() + ":" +
                                          Var->getName().str())));
  appendJSONLine(M, HIVE_RECORD_SECTION, [&](json::OStream &J) {
    J.attribute("file", toUTF8(M.getSourceFileName()));
    J.attribute("masks", Settings::read(M).Masks);
    J.attribute("host_code", "none");
    for (StringRef Key : {"domains", "symbols", "uses"})
      J.attributeArray(Key, [] {});
    J.attributeArray("constants", [&] {
      for (GlobalVariable *Var : Constants)
        J.object([&] { describe(J, *Var); });
    });
  });
}

void hive::adoptConstants(Module &M) {
  const Settings S = Settings::read(M);
  for (StringRef Domain : getDomainsWithInstances(M)) {
    const Reach Own(M, Domain);
    adopt(M, Domain, [&](GlobalVariable &, const GlobalValue &Target) {
      return getSide(Target) == Domain;
    });
    const SmallVector<GlobalVariable *> Undecided =
        adopt(M, Domain, [&](GlobalVariable &Var, const GlobalValue &) {
          return S.DefaultDomain == Domain || Own.Mentioned.contains(&Var);
        });
    // The private libc has no records, and gives nobody its constants.
    if (!Undecided.empty() && !S.PrivateCopy)
      leaveToLink(M, Undecided);
  }
}
