//===- Resolve.cpp - Decide where everything goes -------------------------===//
//
// An annotation comes first, then '#pragma hive', then -fhive-domain=. A static
// or inline function that is still unplaced is a helper, and each domain that
// calls it gets a clone. A helper that uses something private could work in
// only one of them, so that domain adopts it.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Resolve.h"
#include "llvm-plugin/Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include <queue>

using namespace clang;

namespace hive::frontend {

using Reason = Decision::Reason;

bool isInlineOnly(const FunctionDecl &Definition) {
  return Definition.getASTContext().GetGVALinkageForFunction(&Definition) ==
         GVA_AvailableExternally;
}

bool isCalledByLibc(const FunctionDecl &Function) {
  const FunctionDecl *Latest = Function.getMostRecentDecl();
  return Latest->isMain() || Latest->hasAttr<ConstructorAttr>() ||
         Latest->hasAttr<DestructorAttr>();
}

static bool isStaticOrInline(const FunctionDecl &Definition) {
  return !Definition.isExternallyVisible() || Definition.isInlined();
}

/// These are not the file's own code, so its HIVE_HOST functions and the rest
/// of the program keep the use of them.
static bool isBorrowed(const FunctionDecl &Definition) {
  const SourceManager &SM = Definition.getASTContext().getSourceManager();
  return isInlineOnly(Definition) ||
         (!Definition.isExternallyVisible() &&
          SM.isInSystemHeader(Definition.getLocation()));
}

std::optional<Placement> defaultPlacement(const FunctionDecl &Definition,
                                          const Region &Around) {
  const std::string &Domain = Around.Domain;
  if (Domain.empty()) {
    if (isStaticOrInline(Definition) && !isCalledByLibc(Definition))
      return Placement{Role::Helper, ""};
    return std::nullopt;
  }

  if (isCalledByLibc(Definition) ||
      (!isInlineOnly(Definition) && Around.findEntry(Definition)))
    return Placement{Role::Entry, Domain};
  if (isBorrowed(Definition))
    return Placement{Role::Helper, ""};
  return Placement{Role::Fun, Domain};
}

static std::optional<Placement> defaultPlacement(const VarDecl &Definition,
                                                 const Region &Around) {
  if (Around.Domain.empty() || !isWritable(Definition) ||
      Definition.isStaticLocal() || Definition.getStorageClass() == SC_Register)
    return std::nullopt;
  return Placement{Role::Var, Around.Domain};
}

static std::optional<Decision> decide(DeclaratorDecl &D, const Options &Opts) {
  if (auto Annotations = annotationsOf(D); !Annotations.empty()) {
    const Annotation &First = Annotations.front();
    return Decision{First.Place, Reason::Annotation, First.On, First.Loc};
  }

  const DeclaratorDecl *Definition = definitionOf(D);
  if (!Definition || D.getASTContext().getLangOpts().CPlusPlus)
    return std::nullopt;
  const Region &Around = Opts.regionOf(*Definition);
  std::optional<Placement> Place =
      isa<FunctionDecl>(Definition)
          ? defaultPlacement(*cast<FunctionDecl>(Definition), Around)
          : defaultPlacement(*cast<VarDecl>(Definition), Around);
  if (!Place)
    return std::nullopt;
  return Decision{*Place, Reason::Default, Definition,
                  Definition->getLocation()};
}

/// Clang emits some functions as soon as they are parsed, which is too early
/// for their static locals to follow them into a domain.
static bool canBeAdopted(const FunctionDecl &Definition) {
  ASTContext &Ctx = Definition.getASTContext();
  return unplacedStaticLocals(Definition).empty() ||
         !(Ctx.DeclMustBeEmitted(&Definition) ||
           Ctx.getLangOpts().EmitAllDecls);
}

void Decisions::adoptHelpers(const UseGraph &Graph) {
  llvm::DenseMap<const Decl *, SmallVector<const Use *>> UsesOf;
  // Breadth first, so that the notes show a shortest chain.
  std::queue<const Use *> Pending;
  for (const Use &U : Graph.Uses) {
    UsesOf[U.Target].push_back(&U);
    if (const Decision *Target = find(U.Target);
        Target && Target->Place.isPrivate())
      Pending.push(&U);
  }

  for (; !Pending.empty(); Pending.pop()) {
    const Use &U = *Pending.front();
    auto It = Map.find(U.User);
    if (It == Map.end())
      continue;
    Decision &User = It->second;
    if (User.Place.Kind != Role::Helper ||
        !canBeAdopted(*cast<FunctionDecl>(User.Subject)))
      continue;
    User = {{Role::Fun, domainOf(U.Target).str()},
            Reason::Use,
            User.Subject,
            U.Loc,
            U.Target};
    for (const Use *Next : UsesOf[U.User])
      Pending.push(Next);
  }
}

void Decisions::followAliases(const UseGraph &Graph) {
  for (auto [Alias, Aliasee] : Graph.Aliasees) {
    // An annotation or -fhive-entry= stands, and is checked later.
    if (const Decision *Own = find(Alias);
        Own &&
        (Own->Why == Reason::Annotation || Own->Place.Kind == Role::Entry))
      continue;
    const Decision *Target = find(Aliasee);
    if (!Target || Target->Place.Kind == Role::Helper) {
      Map.erase(Alias);
      continue;
    }
    Decision Shared{Target->Place, Reason::Alias, Alias, Alias->getLocation(),
                    Aliasee};
    Map.insert_or_assign(Alias, std::move(Shared));
  }
}

/// A region that holds all of the file's own definitions is just like
/// -fhive-domain=.
static StringRef findDefaultDomain(const UseGraph &Graph, const Options &Opts) {
  if (Opts.Regions.empty())
    return Opts.Outside.Domain;
  std::optional<StringRef> Only;
  for (DeclaratorDecl *D : Graph.Symbols) {
    const DeclaratorDecl *Definition = definitionOf(*D);
    if (!Definition || !D->hasLinkage() || !annotationsOf(*D).empty())
      continue;
    if (const auto *Function = dyn_cast<FunctionDecl>(Definition);
        Function && isBorrowed(*Function))
      continue;
    const StringRef Domain = Opts.regionOf(*Definition).Domain;
    if (Only && *Only != Domain)
      return Opts.Outside.Domain;
    Only = Domain;
  }
  return Only.value_or(Opts.Outside.Domain);
}

Decisions Decisions::resolve(const UseGraph &Graph, const Options &Opts) {
  Decisions Result;
  Result.DefaultDomain = findDefaultDomain(Graph, Opts);
  for (DeclaratorDecl *D : Graph.Symbols)
    if (std::optional<Decision> Decided = decide(*D, Opts))
      Result.Map.try_emplace(D, std::move(*Decided));
  Result.adoptHelpers(Graph);
  Result.followAliases(Graph);
  return Result;
}

} // namespace hive::frontend
