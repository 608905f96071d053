//===- Wrappers.cpp - Applies boundary annotations ------------------------===//

#include "llvm-plugin/boundary/Wrappers.h"
#include "format/hive_format.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/boundary/Front.h"
#include "llvm-plugin/boundary/Writer.h"
#include "passes/Annotations.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

using Substitutes = llvm::DenseMap<const Decl *, const FunctionDecl *>;

static void addSubstitute(Substitutes &Result, const FunctionDecl &Substitute,
                          const Rule &R, const Decisions &Placed) {
  ASTContext &Ctx = Substitute.getASTContext();
  const auto *Entry = Ctx.getTranslationUnitDecl()
                          ->lookup(&Ctx.Idents.get(R.Text))
                          .find_first<FunctionDecl>();
  if (!Entry) {
    error(Ctx, R.Loc, "'%0' is not a declared function") << R.Text;
    return;
  }
  Entry = Entry->getCanonicalDecl();
  const Decision *Decided = Placed.find(Entry);
  if (!Ctx.typesAreCompatible(Entry->getMostRecentDecl()->getType(),
                              Substitute.getType()))
    error(Ctx, R.Loc, "%0 must have the type of %1") << &Substitute << Entry;
  else if (Entry->isVariadic() || Entry->getMostRecentDecl()->isWeak())
    error(Ctx, R.Loc, "a variadic or weak entry cannot be wrapped");
  else if (Entry->isDefined() && Decided && Decided->Place.Kind == Role::Fun)
    error(Ctx, R.Loc, "%0 is not an entry") << Entry;
  else if (Result.try_emplace(Entry, &Substitute).first->second != &Substitute)
    error(Ctx, R.Loc, "%0 is wrapped twice") << Entry;
}

/// From an entry to the function that HIVE_WRAPS it.
static Substitutes findSubstitutes(const UseGraph &Graph,
                                   const Decisions &Placed) {
  Substitutes Result;
  for (const DeclaratorDecl *D : Graph.Symbols)
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      for (const FunctionDecl *Redecl : Function->redecls())
        for (const Rule &R : rulesOn(*Redecl))
          if (R.What == Rule::Wraps)
            addSubstitute(Result, *Function, R, Placed);
  return Result;
}

/// Any other function might be in the caller's domain, where a public copy of
/// its arguments would give them away for nothing.
static bool isKnownHost(const FunctionDecl &Function, const Decision *Decided) {
  return Decided
             ? Decided->Place.Kind == Role::Host
             : Function.isDefined() && !Function.getMostRecentDecl()->isWeak();
}

/// Where an error in the wrapper is shown.
static SourceLocation originOf(const FunctionDecl &Function,
                               const Interface &I) {
  for (const Slot &S : I.Params)
    if (S.Annotation)
      return S.Annotation->Loc;
  if (I.OnFault)
    return I.OnFault->Loc;
  return I.Result.Annotation
             ? I.Result.Annotation->Loc
             : Function.getASTContext().getSourceManager().getExpansionLoc(
                   Function.getLocation());
}

/// Which way the calls go that \p Function may need a wrapper for.
static std::optional<Interface::Direction>
directionOf(const FunctionDecl &Function, const Decision *Decided) {
  if (isTrustedLeaf(Function)) {
    if (Decided && Decided->Place.Kind == Role::Fun)
      return Interface::Within;
    error(Function.getASTContext(), Function.getLocation(),
          "the trusted leaf %0 must be a PRI_FUN")
        << &Function;
    return std::nullopt;
  }
  if (Decided && Decided->Place.Kind == Role::Entry && Function.hasBody())
    return Interface::Inward;
  if (Function.isUsed() && isKnownHost(Function, Decided))
    return Interface::Outward;
  return std::nullopt;
}

static uint32_t flagsOf(StringRef Domain, const DomainFlags &Flags) {
  const auto Found = Flags.find(Domain.str());
  return Found == Flags.end() ? 0 : Found->second;
}

/// Elsewhere the hardware checks a leaf's accesses, like any others.
static bool isGuarded(const ASTContext &Ctx, StringRef Domain,
                      const DomainFlags &Flags) {
  return flagsOf(Domain, Flags) && Ctx.getTargetInfo().getTriple().isX86();
}

/// On any other function, these would quietly do nothing.
static void checkEntryRules(const UseGraph &Graph, const Decisions &Placed) {
  for (const DeclaratorDecl *D : Graph.Symbols) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const Decision *Decided = Placed.find(D);
    if (!Function || !Function->hasBody() ||
        (Decided && Decided->Place.Kind == Role::Entry))
      continue;
    for (const FunctionDecl *Redecl : Function->redecls()) {
      SmallVector<Rule, 1> Rules = rulesOn(*Redecl);
      for (const ParmVarDecl *Param : Redecl->parameters())
        append_range(Rules, rulesOn(*Param));
      for (const Rule &R : Rules)
        if (R.What == Rule::OnFault || R.What == Rule::Ensures || R.isField())
          error(D->getASTContext(), R.Loc, "%0 is only for an entry")
              << R.macroName();
    }
  }
}

bool addWrappers(CompilerInstance &CI, const UseGraph &Graph,
                 const Decisions &Placed, const DomainFlags &Flags) {
  ASTContext &Ctx = CI.getASTContext();
  if (Ctx.getLangOpts().CPlusPlus || CI.getSema().TUKind != TU_Complete ||
      CI.getDiagnostics().hasErrorOccurred())
    return false;
  checkEntryRules(Graph, Placed);
  const Substitutes Wrapping = findSubstitutes(Graph, Placed);
  llvm::SmallSetVector<StringRef, 4> Domains;
  for (DeclaratorDecl *D : Graph.Symbols)
    if (!Placed.domainOf(D).empty() && definitionOf(*D))
      Domains.insert(Placed.domainOf(D));
  if (Domains.empty())
    return false;

  // An alias has its target's door, and so shares its annotations.
  llvm::DenseMap<const Decl *, SmallVector<const FunctionDecl *, 1>> Aliases;
  for (DeclaratorDecl *D : Graph.Symbols)
    if (const DeclaratorDecl *Target = Graph.Aliasees.lookup(D);
        Target && isa<FunctionDecl>(D))
      Aliases[Target].push_back(cast<FunctionDecl>(D));

  ASTNameGenerator Symbols(Ctx);
  Source Types(CI);
  unsigned Count = 0;
  for (const DeclaratorDecl *D : Graph.Symbols) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function)
      continue;
    const Decision *Decided = Placed.find(D);
    const std::optional<Interface::Direction> Way =
        directionOf(*Function, Decided);
    if (!Way)
      continue;
    const bool IsLeaf = Way == Interface::Within;
    const FunctionDecl *Substitute =
        Way == Interface::Inward ? Wrapping.lookup(D) : nullptr;
    SmallVector<const FunctionDecl *> Names = {Function};
    append_range(Names, Aliases.lookup(D));
    const auto I = Interface::of(Names, *Way);
    if (!I)
      continue;
    const SourceLocation Origin = originOf(*Function, *I);
    const bool NeedsWrapper = IsLeaf || Substitute || I->needsWrapper();
    const bool IsSandbox =
        Way == Interface::Inward &&
        flagsOf(Decided->Place.Domain, Flags) & HIVE_DOMAIN_SANDBOX;
    const bool NeedsFront =
        Way == Interface::Inward && needsFront(Ctx, *I, IsSandbox, Origin);
    if (!NeedsWrapper && !NeedsFront)
      continue;
    I->check(Ctx, Origin);
    if (CI.getDiagnostics().hasErrorOccurred() ||
        (IsLeaf &&
         !(Function->isUsed() && isGuarded(Ctx, Decided->Place.Domain, Flags))))
      continue;

    const std::string Symbol = Symbols.getName(Function->getMostRecentDecl());
    if (NeedsFront)
      Types.append(
          writeFront(Ctx, *I,
                     {(FrontPrefix + Twine(++Count)).str(),
                      (FrontPrefix + Symbol).str(), Decided->Place.Domain,
                      Function->getName(), IsSandbox},
                     Types),
          Origin);
    for (const StringRef Domain : Domains)
      if (NeedsWrapper &&
          (Way == Interface::Outward || Domain == Decided->Place.Domain))
        Types.append(
            writeWrapper(*I,
                         {(WrapperPrefix + Twine(++Count)).str(),
                          (WrapperPrefix + Symbol + "." + Domain).str(), Domain,
                          (Substitute ? Substitute : Function)->getName(),
                          IsSandbox},
                         Types),
            Origin);
  }
  return Count != 0;
}

} // namespace hive::frontend
