//===- CheckRegions.cpp - Definitions that slip past a pragma -------------===//

#include "llvm-plugin/CheckRegions.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace hive::frontend {

/// C lets a variable be defined several times, but only one place counts.
static void checkTentative(const VarDecl &Definition, const Options &Opts) {
  const ASTContext &Ctx = Definition.getASTContext();
  for (const VarDecl *Other : Definition.redecls()) {
    const Region &Around = Opts.regionOf(*Other);
    if (Other->isThisDeclarationADefinition() != VarDecl::DeclarationOnly &&
        Around.isPragma() &&
        Around.Domain != Opts.regionOf(Definition).Domain) {
      error(Ctx, Other->getLocation(),
            "%0 is defined both inside and outside domain '%1'")
          << Other << Around.Domain;
      note(Ctx, Definition.getLocation(),
           "the other definition is here; annotate the first, or move it");
      return;
    }
  }
}

/// Clang reads a precompiled header before all else, wherever the source
/// includes it, and even before a header that is passed with -include.
static void checkPrecompiled(const DeclaratorDecl &Definition, StringRef Domain,
                             const Options &Opts) {
  const ASTContext &Ctx = Definition.getASTContext();
  const SourceManager &SM = Ctx.getSourceManager();
  if (!Definition.isFromASTFile() || Opts.regionOf(Definition).isPragma() ||
      SM.isInSystemHeader(Definition.getLocation()))
    return;
  auto Later = llvm::find_if(Opts.Regions, [&](const Region &R) {
    return SM.isLocalSourceLocation(R.Begin) && R.Domain != Domain;
  });
  if (Later == Opts.Regions.end())
    return;
  error(Ctx, Definition.getLocation(),
        "%0 is defined in a precompiled header, which '#pragma hive' comes too "
        "late to place")
      << &Definition;
  note(Ctx, Later->Begin,
       "precompile this pragma with it, or annotate the definition");
}

void checkRegions(const UseGraph &Graph, const Decisions &Placed,
                  const Options &Opts) {
  if (Opts.Regions.empty())
    return;
  for (DeclaratorDecl *D : Graph.Symbols) {
    const DeclaratorDecl *Definition = definitionOf(*D);
    if (!Definition || !annotationsOf(*D).empty())
      continue;
    // Constants are public and helpers are cloned, in a region or not.
    const auto *Var = dyn_cast<VarDecl>(Definition);
    const Decision *Decided = Placed.find(D);
    if (Var ? !isWritable(*Var)
            : Decided && Decided->Place.Kind == Role::Helper)
      continue;
    if (Var)
      checkTentative(*Var, Opts);
    checkPrecompiled(*Definition, Placed.domainOf(D), Opts);
  }
}

} // namespace hive::frontend
