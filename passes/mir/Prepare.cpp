//===- Prepare.cpp - What the machine passes need from the IR -------------===//

#include "passes/mir/Prepare.h"

#include "passes/mir/Pipeline.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace hive;

MaskPolicy::MaskPolicy(const Function &F)
    : Domain(F.getFnAttribute("hive-domain").getValueAsString()),
      IsSandbox(F.hasFnAttribute("hive-sandbox")) {
  if (isDomain())
    Scheme = F.getFnAttribute("hive-masks").getValueAsString() == "bfxil"
                 ? MaskScheme::Bfxil
                 : MaskScheme::Tuned;
  else if (F.hasFnAttribute("hive-masked-host"))
    Scheme = MaskScheme::Tuned;
}

/// A later feature overrides an earlier one, so these go last.
static void overrideFeatures(Function &F, ArrayRef<StringRef> Overrides) {
  SmallVector<StringRef, 32> Features;
  SplitString(F.getFnAttribute("target-features").getValueAsString(), Features,
              ",");
  erase_if(Features, [&](StringRef Old) {
    return any_of(Overrides, [&](StringRef New) {
      return New.drop_front() == Old.drop_front();
    });
  });
  append_range(Features, Overrides);
  F.addFnAttr("target-features", join(Features, ","));
}

/// Programs are static, so the linker would reach this model anyway, but by
/// rewriting sequences that it expects to find without masks in them.
static void useLocalExecTLS(Function &F) {
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      if (auto *GV = dyn_cast<GlobalValue>(Operand); GV && GV->isThreadLocal())
        GV->setThreadLocalMode(GlobalValue::LocalExecTLSModel);
}

void hive::prepareForMasking(Function &F) {
  const MaskPolicy Policy(F);
  if (!Policy.isMasked() || F.isDeclaration())
    return;

  // A report unwinds from any instruction, and only by CFI.
  F.setUWTableKind(UWTableKind::Async);
  if (!F.getParent()->getTargetTriple().isAArch64())
    return;

  SmallVector<StringRef, 24> Features = {
      "+reserve-x18", "+reserve-x15",
      // Their addressing forms have no masked equivalent.
      "-sve", "-sme", "-mops", "-rcpc3",
      // The helpers are assembly, which no pass sees.
      "-outline-atomics",
      // Tables are compressed after masking, which has to know their scale.
      "+force-32bit-jump-tables"};
  if (Policy.Scheme == MaskScheme::Tuned)
    Features.append({"+reserve-x14", "+reserve-x13"});
  if (Policy.isDomain())
    Features.append({"+reserve-x28", "+reserve-lr-for-ra", "-pauth",
                     "-harden-sls-blr", "-harden-sls-retbr"});
  overrideFeatures(F, Features);
  useLocalExecTLS(F);

  // At -Oz they would be compressed regardless.
  if (F.hasMinSize())
    F.addFnAttr("no-jump-tables", "true");
  // An outlined sequence would be a function without these attributes.
  F.addFnAttr("nooutline");
  // Slots addressed from x29 would each need a mask.
  F.addFnAttr("frame-pointer", "none");
  // It keeps its own pointer in x18.
  F.removeFnAttr(Attribute::ShadowCallStack);
  if (!Policy.isDomain())
    return;

  // Return addresses are out of reach on the control stack, and indirect
  // branches are confined, so nothing is left for these to protect.
  for (StringRef Name :
       {"sign-return-address", "sign-return-address-key",
        "branch-target-enforcement", "branch-protection-pauth-lr",
        "guarded-control-stack", "stackrealign"})
    F.removeFnAttr(Name);
  // With no attribute, the module's flag would ask for probes.
  F.addFnAttr("probe-stack", "");
}

namespace {

/// Covers functions that reach the code generator without the IR passes.
struct Prepare : FunctionPass {
  static inline char ID;
  Prepare() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override {
    prepareForMasking(F);
    return MaskPolicy(F).isMasked();
  }
};

} // namespace

char &hive::PrepareID = Prepare::ID;
static const RegisterPass<Prepare> Registration("hive-prepare-masking",
                                                "Hive: prepare for masking");
