//===- Pipeline.cpp - Adds the machine passes -----------------------------===//
//
// Adds the passes to every code generator in the process that loads this
// library. Each follows a pass of LLVM's that runs at all optimisation
// levels.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Pipeline.h"

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hive;

static void insertAfter(TargetPassConfig &Config, StringRef Anchor,
                        ArrayRef<AnalysisID> Passes) {
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Anchor);
  if (!Info)
    reportFatalInternalError("Hive: this LLVM has no pass " + Anchor);
  for (AnalysisID Pass : Passes)
    Config.insertPass(Info->getTypeInfo(), Pass);
}

static void addPasses(TargetMachine &TM, PassManagerBase &,
                      TargetPassConfig *Config) {
  // Protection keys need no masks.
  if (TM.getTargetTriple().isX86_64())
    insertAfter(*Config, "x86-return-thunks", {&BindLibcallsID});
  if (!TM.getTargetTriple().isAArch64())
    return;
  insertAfter(*Config, "pre-isel-intrinsic-lowering", {&PrepareID});
  // No block is merged between here and instruction selection.
  insertAfter(*Config, "safe-stack", {&AvoidStackAddressesID});
  insertAfter(*Config, "finalize-isel",
              {&ForwardStackPointerID, &DeclareRegistersID});
  // Nothing later moves, merges or creates an access, and branches have yet to
  // be relaxed.
  insertAfter(*Config, "aarch64-branch-targets",
              {&BindLibcallsID, &LowerAddressingID, &FoldStackAddressesID,
               &ConfineStackID, &ConfineBranchesID, &PlaceMasksID,
               &PlaceBfxilMasksID});
}

static const RegisterTargetPassConfigCallback Hook(addPasses);
