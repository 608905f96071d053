//===- Plugin.cpp - Hive's Clang plugin -----------------------------------===//
//
// Runs just before Clang's own consumer. Once the translation unit is parsed it
// places every declaration, reports misuse, and adds the table that the passes
// read.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Arguments.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Check.h"
#include "llvm-plugin/CheckRegions.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/Emit.h"
#include "llvm-plugin/Instrumentation.h"
#include "llvm-plugin/Pragma.h"
#include "llvm-plugin/boundary/Wrappers.h"
#include "llvm-plugin/escape/Escapes.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace hive::frontend {

static bool emitsMachineCode(const CompilerInstance &CI) {
  auto Action = CI.getFrontendOpts().ProgramAction;
  return Action == clang::frontend::EmitAssembly ||
         Action == clang::frontend::EmitObj;
}

static bool emitsCode(const CompilerInstance &CI) {
  auto Action = CI.getFrontendOpts().ProgramAction;
  return emitsMachineCode(CI) || Action == clang::frontend::EmitBC ||
         Action == clang::frontend::EmitLLVM;
}

static bool runsPasses(const CompilerInstance &CI) {
  const CodeGenOptions &Opts = CI.getCodeGenOpts();
  return !Opts.DisableLLVMPasses &&
         llvm::any_of(Opts.PassPlugins, [](StringRef Path) {
           return llvm::sys::path::filename(Path).starts_with("hive-");
         });
}

static bool definesInDomain(const UseGraph &Graph, const Decisions &Placed) {
  return any_of(Graph.Symbols, [&](DeclaratorDecl *D) {
    return !Placed.domainOf(D).empty() && definitionOf(*D);
  });
}

/// The linker would merge this file's bitcode with others, and compile it with
/// none of Hive's passes. A fat object that has no bitcode is an ordinary one.
static void turnOffLTO(CodeGenOptions &Opts) {
  Opts.PrepareForLTO = false;
  Opts.PrepareForThinLTO = false;
  Opts.UnifiedLTO = false;
  Opts.FatLTO = false;
}

/// The passes find a function by its name, so they would miss a renamed one.
static void rejectRenamedFunctions(const ASTContext &Ctx, const UseGraph &Graph,
                                   const Decisions &Placed) {
  for (const DeclaratorDecl *D : Graph.Symbols)
    if (const Decision *Decided = Placed.find(D);
        Decided && Decided->Place.Kind != Role::Helper &&
        isa<FunctionDecl>(D) && !D->isExternallyVisible())
      error(Ctx, Decided->Loc,
            "the static function %0 cannot be %1 with "
            "-funique-internal-linkage-names")
          << D << Decided->Place.spelling();
}

/// Clang refuses this itself, but blames an attribute that nobody wrote.
static void explainVersions(const FunctionDecl &Function,
                            const Placement &Place) {
  if (Function.isInvalidDecl() && (Function.hasAttr<TargetClonesAttr>() ||
                                   Function.hasAttr<CPUSpecificAttr>()))
    error(Function.getASTContext(), Function.getLocation(),
          "%0 cannot be %1: it has several versions, and the loader chooses "
          "one in the host")
        << &Function << Place.spelling();
}

namespace {

class Consumer final : public ASTConsumer {
public:
  Consumer(CompilerInstance &CI, Options Opts)
      : CI(CI), Opts(std::move(Opts)),
        Directives(Pragmas::install(CI, this->Opts)) {}

  /// An external function is emitted right after this returns.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Directives.readPrecompiled();
    for (const Decl *D : Group) {
      Directives.rejectInside(*D);
      const auto *Function = dyn_cast<FunctionDecl>(D);
      if (!Function || !Function->doesThisDeclarationHaveABody() ||
          CI.getLangOpts().CPlusPlus)
        continue;
      if (auto Annotations = annotationsOf(*Function); !Annotations.empty()) {
        placeStaticLocals(*Function, Annotations.front().Place.Domain);
        explainVersions(*Function, Annotations.front().Place);
      } else if (const Region &Around = Opts.regionOf(*Function);
                 Around.isPragma()) {
        if (auto Place = defaultPlacement(*Function, Around);
            Place && Place->Kind != Role::Helper)
          placeStaticLocals(*Function, Place->Domain);
      }
      if (emitsCode(CI))
        markArguments(*Function, Opts);
    }
    return true;
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    Directives.readPrecompiled();
    UseGraph Graph = UseGraph::build(Ctx);
    Decisions Placed = Decisions::resolve(Graph, Opts);
    const DomainFlags Flags = readDomainFlags(Ctx, Opts);
    if (addWrappers(CI, Graph, Placed, Flags)) {
      Graph = UseGraph::build(Ctx);
      Placed = Decisions::resolve(Graph, Opts);
    }
    check(Ctx, Graph, Placed, Opts);
    checkRegions(Graph, Placed, Opts);
    checkEscapes(Ctx, Graph, Placed, Opts);
    if (CI.getCodeGenOpts().UniqueInternalLinkageNames)
      rejectRenamedFunctions(Ctx, Graph, Placed);
    const bool HasDomain = definesInDomain(Graph, Placed);
    if (HasDomain)
      if (std::optional<std::string> Problem = checkOptionsForDomains(CI))
        error(Ctx, SourceLocation(), "%0") << *Problem;
    if ((HasDomain || Opts.MaskHost || Opts.HostIntegrity) &&
        emitsMachineCode(CI))
      turnOffLTO(CI.getCodeGenOpts());
    if (!emitsCode(CI) || CI.getDiagnostics().hasErrorOccurred())
      return;
    prepareHelpers(Graph, Placed, CI.getCodeGenOpts().OptimizationLevel > 0);
    CI.getASTConsumer().HandleTopLevelDecl(
        DeclGroupRef(createTable(Ctx, Graph, Placed, Flags, Opts)));
  }

private:
  CompilerInstance &CI;
  Options Opts;
  Pragmas &Directives;
};

class Action final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// Returning false only skips the plugin: the error is what stops the build.
  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Args) override {
    auto Fail = [&](const std::string &Message) {
      error(CI.getASTContext(), SourceLocation(), "%0") << Message;
      return false;
    };
    if (llvm::Error E = Options::parse(Args).moveInto(Opts))
      return Fail(toString(std::move(E)));
    if (!Opts.Outside.Domain.empty() && CI.getLangOpts().CPlusPlus)
      return Fail("-fhive-domain= cannot be used with C++");
    if (Opts.HostIntegrity && CI.getLangOpts().CPlusPlus)
      return Fail("-fhive-host-integrity cannot be used with C++: the virtual "
                  "functions of its libraries have no marks");
    if (emitsMachineCode(CI) && !runsPasses(CI))
      return Fail("Hive's passes would not run, so nothing would be "
                  "protected; compile with hive-cc");
    if (std::optional<std::string> Problem = checkOptions(CI))
      return Fail(*Problem);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return std::make_unique<Consumer>(CI, std::move(Opts));
  }

  Options Opts;
};

} // namespace

static FrontendPluginRegistry::Add<Action>
    Plugin("hive", "Place declarations in Hive's domains");

} // namespace hive::frontend
