//===- Plugin.cpp - Adds the IR passes to LLVM's pipelines ----------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Transforms/Utils/EntryExitInstrumenter.h"

using namespace llvm;
using namespace hive;

namespace {

template <const StringLiteral &Name, void (&Run)(Module &)>
struct HivePass : PassInfoMixin<HivePass<Name, Run>> {
  static StringRef name() { return Name; }
  /// Skipping any of them, at -O0 or by bisection, would lose protection.
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    // The first pass makes the settings and the last drops them, so a module
    // that is compiled again is not lowered twice.
    if (&Run != &placeSymbols && !Settings::exist(M))
      return PreservedAnalyses::all();
    Run(M);
    return PreservedAnalyses::none();
  }
};

#define HIVE_PASS(NAME, FUNCTION) constexpr StringLiteral FUNCTION##Name = NAME;
#include "passes/Passes.def"

/// Nothing may optimise what the late passes have lowered. The front end turns
/// LTO off where it can, so this is left with bitcode files.
void refuseLTO(Module &M) {
  const Settings S = Settings::read(M);
  if (S.MaskHost || S.HostIntegrity || !getDomains(M).empty())
    M.getContext().emitError(
        M.getSourceFileName() +
        ": protected code cannot be compiled to or from bitcode with -flto, "
        "since the linker would not protect it; add -fno-lto");
}
constexpr StringLiteral RefuseLTOName = "hive-refuse-lto";

} // namespace

#define HIVE_ADD(NAME, FUNCTION)                                               \
  PM.addPass(HivePass<FUNCTION##Name, FUNCTION>());

static void addEarlyPasses(ModulePassManager &PM) {
#define HIVE_EARLY_PASS HIVE_ADD
#define HIVE_PASS(NAME, FUNCTION)
#include "passes/Passes.def"
}

static void addLatePasses(ModulePassManager &PM) {
#define HIVE_LATE_PASS HIVE_ADD
#define HIVE_PASS(NAME, FUNCTION)
#include "passes/Passes.def"
}

static bool addNamedPass(StringRef Name, ModulePassManager &PM,
                         ArrayRef<PassBuilder::PipelineElement>) {
#define HIVE_PASS(NAME, FUNCTION)                                              \
  if (Name == (NAME)) {                                                        \
    HIVE_ADD(NAME, FUNCTION)                                                   \
    return true;                                                               \
  }
#include "passes/Passes.def"
  if (Name == "hive-early")
    addEarlyPasses(PM);
  else if (Name == "hive-late")
    addLatePasses(PM);
  else
    return false;
  return true;
}

static void registerCallbacks(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(addNamedPass);
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        // The calls of -finstrument-functions need fencing like any others.
        PM.addPass(createModuleToFunctionPassAdaptor(
            EntryExitInstrumenterPass(/*PostInlining=*/false)));
        addEarlyPasses(PM);
      });
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase Phase) {
        if (Phase != ThinOrFullLTOPhase::None)
          PM.addPass(HivePass<RefuseLTOName, refuseLTO>());
        addLatePasses(PM);
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Hive", HIVE_VERSION, registerCallbacks};
}
