//===- Prepare.cpp - What the machine passes need from the IR -------------===//

#include "passes/mir/Prepare.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace hive;

MaskPolicy::MaskPolicy(const Function &F)
    : Domain(F.getFnAttribute("hive-domain").getValueAsString()) {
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

void hive::prepareForMasking(Function &F) {
  const MaskPolicy Policy(F);
  if (!Policy.isMasked() || F.isDeclaration())
    return;

  SmallVector<StringRef, 24> Features = {
      "+reserve-x18", "+reserve-x15",
      // Their addressing forms have no masked equivalent.
      "-sve", "-sme", "-mops",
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

  // An outlined sequence would be a function without these attributes.
  F.addFnAttr("nooutline");
  // Slots addressed from x29 would each need a mask.
  F.addFnAttr("frame-pointer", "none");
  // With no frame records, a report unwinds from any instruction by CFI.
  F.setUWTableKind(UWTableKind::Async);
  // It keeps its own pointer in x18.
  F.removeFnAttr(Attribute::ShadowCallStack);
  if (!Policy.isDomain())
    return;

  // Return addresses are out of reach on the control stack, and indirect
  // branches are confined, so nothing is left for these to protect.
  for (StringRef Name :
       {"sign-return-address", "sign-return-address-key",
        "branch-target-enforcement", "branch-protection-pauth-lr",
        "guarded-control-stack", "probe-stack", "stackrealign"})
    F.removeFnAttr(Name);
}
