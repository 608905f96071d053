//===- Summary.cpp - Lists the calls that may leave a domain --------------===//
//
// Writes the line of .hive.summary that hive_format.h describes, for
// `hive-scan --report`. Later passes hide the callees behind shared doors.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/Annotations.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Record.h"
#include "passes/Tables.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hive;

/// The side that GV is on, unless only the link can tell.
static std::optional<StringRef> findSide(const GlobalValue &GV) {
  if (isInDomain(GV) || getRole(GV) == Role::Host ||
      !(GV.isDeclarationForLinker() || GV.isInterposable()))
    return getSide(GV);
  return std::nullopt;
}

static bool staysInside(GlobalValue &Callee, StringRef Domain) {
  if (isGate(Callee) || findSide(Callee) == Domain ||
      Callee.getName().ends_with(getNameInDomain("", Domain)))
    return true;
  // The optimiser may have resolved a pointer to a helper.
  const GlobalValue *Clone = findRoute(Callee, Domain);
  return Clone && getSide(*Clone) == Domain;
}

/// The host function whose arguments F copies, if F is such a wrapper.
static Function *findWrapped(const GlobalValue &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front(WrapperPrefix))
    return nullptr;
  Function *Wrapped = F.getParent()->getFunction(Name.rsplit('.').first);
  return Wrapped && !isInDomain(*Wrapped) ? Wrapped : nullptr;
}

static void writeTarget(json::OStream &J, const GlobalValue &GV) {
  J.attribute("name", toUTF8(getSymbolName(GV)));
  if (const std::optional<StringRef> Side = findSide(GV))
    J.attribute("side", *Side);
}

static void writePointers(json::OStream &J, Module &M, StringRef Domain) {
  for (GlobalValue *GV : Reach(M, Domain).Addressed)
    if (!staysInside(*GV, Domain))
      J.object([&] {
        writeTarget(J, *GV);
        J.attribute("domain", Domain);
      });
}

static void writeFunction(json::OStream &J, Function &F) {
  const StringRef Domain = getSide(F);
  MapVector<GlobalValue *, unsigned> Sites;
  unsigned Indirect = 0;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm() || Call->getIntrinsicID())
      continue;
    auto *Callee = dyn_cast<GlobalValue>(Call->getCalledOperand());
    if (!Callee || !Callee->getValueType()->isFunctionTy())
      ++Indirect;
    else if (Function *Wrapped = findWrapped(*Callee))
      ++Sites[Wrapped];
    else if (Callee != findWrapped(F))
      ++Sites[Callee];
  }
  Sites.remove_if([&](auto &Site) { return staysInside(*Site.first, Domain); });
  if (Sites.empty() && Indirect == 0)
    return;

  J.object([&] {
    J.attribute("name", toUTF8(getSymbolName(F)));
    J.attribute("domain", Domain);
    J.attribute("entry", getRole(F) == Role::Entry);
    J.attribute("static", F.hasLocalLinkage());
    J.attribute("indirect", Indirect);
    J.attributeArray("calls", [&] {
      for (const auto &Site : Sites)
        J.object([&] {
          writeTarget(J, *Site.first);
          J.attribute("sites", Site.second);
        });
    });
  });
}

void hive::emitSummary(Module &M) {
  if (Settings::read(M).PrivateCopy || getDomains(M).empty())
    return;
  appendJSONLine(M, HIVE_SUMMARY_SECTION, [&](json::OStream &J) {
    J.attribute("file", toUTF8(sys::path::filename(M.getSourceFileName())));
    J.attributeArray("functions", [&] {
      for (Function *F : getDomainFunctions(M))
        writeFunction(J, *F);
    });
    J.attributeArray("pointers", [&] {
      for (const StringRef Domain : getDomains(M))
        writePointers(J, M, Domain);
    });
  });
}
