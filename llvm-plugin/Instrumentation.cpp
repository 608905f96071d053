//===- Instrumentation.cpp - Options that add code ------------------------===//
//
// What LLVM adds before Hive's late passes is lowered like the user's own code,
// which is how coverage and profiles work. These options add theirs afterwards,
// or need a runtime that reads the memory of whoever calls it.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Instrumentation.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace hive::frontend {

std::optional<std::string> checkOptions(const CompilerInstance &CI) {
  constexpr StringRef DataInCode = "it puts data among the instructions";
  const std::tuple<SanitizerMask, StringRef, StringRef> Unsupported[] = {
      {SanitizerKind::ShadowCallStack, "shadow-call-stack",
       "x18 holds the tag"},
      {SanitizerKind::Function, "function", DataInCode},
      {SanitizerKind::KCFI, "kcfi", DataInCode}};
  if (CI.getTarget().getTriple().isAArch64())
    for (auto [Kind, Name, Why] : Unsupported)
      if (CI.getLangOpts().Sanitize.has(Kind))
        return ("'-fsanitize=" + Name + "' is not supported on AArch64: " +
                Why + "; add -fno-sanitize=" + Name)
            .str();
  return std::nullopt;
}

static std::string refuse(const Twine &Option, StringRef Why) {
  return ("'" + Option + "' is not supported in a file with a domain: " + Why)
      .str();
}

static std::optional<std::string> checkSanitizers(const CompilerInstance &CI) {
  SanitizerSet Enabled = CI.getLangOpts().Sanitize;
  if (Enabled.hasOneOf(SanitizerKind::CFI | SanitizerKind::KCFI))
    return refuse(Enabled.has(SanitizerKind::KCFI) ? "-fsanitize=kcfi"
                                                   : "-fsanitize=cfi",
                  "stubs and gates carry no types");

  // A trap needs no runtime, and a domain has a split stack anyway.
  Enabled.clear(CI.getCodeGenOpts().SanitizeTrap.Mask |
                SanitizerKind::SafeStack);
  constexpr SanitizerMask CanTrap =
      SanitizerKind::Undefined | SanitizerKind::Integer |
      SanitizerKind::ImplicitConversion | SanitizerKind::Nullability |
      SanitizerKind::Bounds | SanitizerKind::FloatDivideByZero;
  const bool OnlyChecks = !(Enabled.Mask & ~CanTrap);
  if (!OnlyChecks)
    Enabled.clear(CanTrap);

  SmallVector<StringRef> Names;
  serializeSanitizerSet(Enabled, Names);
  if (Names.empty())
    return std::nullopt;
  return refuse("-fsanitize=" + Names.front(),
                OnlyChecks ? "its runtime cannot read private memory; add "
                             "-fsanitize-trap=all"
                           : "its runtime cannot read private memory");
}

std::optional<std::string> checkOptionsForDomains(const CompilerInstance &CI) {
  if (std::optional<std::string> Problem = checkSanitizers(CI))
    return Problem;

  const CodeGenOptions &Opts = CI.getCodeGenOpts();
  if (Opts.CodeModel == "tiny")
    return refuse("-mcmodel=tiny", "its code lies over 1 MiB from the host's");
  const std::pair<bool, StringRef> CallHostDirectly[] = {
      {Opts.InstrumentForProfiling, "-pg"},
      {Opts.InstrumentFunctionsAfterInlining,
       "-finstrument-functions-after-inlining"},
      {Opts.InstrumentFunctionEntryBare, "-finstrument-function-entry-bare"},
      {Opts.XRayInstrumentFunctions, "-fxray-instrument"},
      {Opts.hasSanitizeCoverage(), "-fsanitize-coverage"},
      {!Opts.MemoryProfileOutput.empty(), "-fmemory-profile"},
      {Opts.EnableSegmentedStacks, "-fsplit-stack"},
      {Opts.EmulatedTLS, "-femulated-tls"}};
  for (auto [IsOn, Option] : CallHostDirectly)
    if (IsOn)
      return refuse(Option, "it would run host code with the domain's rights");
  return std::nullopt;
}

} // namespace hive::frontend
