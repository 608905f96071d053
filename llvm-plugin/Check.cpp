//===- Check.cpp - Diagnose misuse ----------------------------------------===//

#include "llvm-plugin/Check.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/ASTDiagnostic.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace hive::frontend {

using Reason = Decision::Reason;

static std::string describeOwner(StringRef Domain) {
  return Domain.empty() ? "the host" : ("domain '" + Domain + "'").str();
}

/// Whether \p D is one of the runtime's functions that act on the caller's
/// domain.
static bool needsDomain(DeclaratorDecl &D) {
  static constexpr StringRef Names[] = {"domain_malloc", "domain_free",
                                        "settag", "settagZero"};
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && D.getIdentifier() && is_contained(Names, D.getName()) &&
         Function->isExternC() && !definitionOf(D);
}

namespace {

class Checker {
public:
  Checker(const ASTContext &Ctx, const Decisions &Placed, const Options &Opts)
      : Ctx(Ctx), Placed(Placed), Opts(Opts) {}

  void checkAnnotations(DeclaratorDecl &D) const;
  void checkAlias(const DeclaratorDecl &Alias,
                  const DeclaratorDecl &Aliasee) const;
  void checkUse(const Use &U) const;
  void checkLiteral(const DeclaratorDecl &Var, SourceLocation Loc) const;
  void checkEntryPragma(const DeclaratorDecl &D) const;

private:
  void checkCxx(DeclaratorDecl &D, const Annotation &A) const;
  void checkRuntimeUse(const Use &U) const;
  void explain(const DeclaratorDecl *D) const;

  const ASTContext &Ctx;
  const Decisions &Placed;
  const Options &Opts;
};

} // namespace

/// Adds notes that lead from \p D to the annotation or option that placed it.
void Checker::explain(const DeclaratorDecl *D) const {
  while (const Decision *Step = Placed.find(D)) {
    std::string Owner = describeOwner(Step->Place.Domain);
    switch (Step->Why) {
    case Reason::Annotation:
      note(Ctx, Step->Loc, "%0 is marked %1 here")
          << D << Step->Place.spelling();
      return;
    case Reason::Default:
      if (Step->Place.Kind == Role::Helper)
        return;
      if (const Region &Around = Opts.regionOf(*Step->Subject);
          Around.isPragma())
        note(Ctx, Around.Begin, "this pragma makes %0 a %1")
            << D << Step->Place.spelling();
      else
        note(Ctx, Step->Loc, "-fhive-domain= makes %0 a %1")
            << D << Step->Place.spelling();
      return;
    case Reason::Use:
      note(Ctx, Step->Loc, "%0 belongs to %1 because it uses %2 here")
          << D << Owner << Step->Cause;
      break;
    case Reason::Alias:
      note(Ctx, Step->Loc, "%0 is an alias of %1") << D << Step->Cause;
      break;
    }
    D = Step->Cause;
  }
}

void Checker::checkCxx(DeclaratorDecl &D, const Annotation &A) const {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (definitionOf(D)) {
    error(Ctx, A.Loc, "%0 cannot be applied to something defined in C++")
        << A.Place.spelling();
    note(Ctx, definitionOf(D)->getLocation(),
         "define %0 in a C file; C++ can declare and call entries")
        << &D;
  } else if (!(Function ? Function->isExternC()
                        : cast<VarDecl>(D).isExternC())) {
    error(Ctx, A.Loc, "%0 needs a declaration with C linkage")
        << A.Place.spelling();
    note(Ctx, A.On->getLocation(), "declare %0 inside extern \"C\"") << &D;
  }
}

void Checker::checkAnnotations(DeclaratorDecl &D) const {
  SmallVector<Annotation, 1> Annotations = annotationsOf(D);
  if (Annotations.empty())
    return;
  const Annotation &First = Annotations.front();

  for (const Annotation &Later : drop_begin(Annotations))
    if (Later.Place != First.Place) {
      error(Ctx, Later.Loc, "%0 cannot be both %1 and %2")
          << &D << First.Place.spelling() << Later.Place.spelling();
      explain(&D);
    }

  if (First.Place.Kind == Role::Host)
    return;
  if (llvm::Error E =
          normalizeDomainName(First.Place.Domain, Opts.PrivateCopy).takeError())
    error(Ctx, First.Loc, "%0") << toString(std::move(E));
  if (Ctx.getLangOpts().CPlusPlus)
    checkCxx(D, First);
  if (First.Place.Kind == Role::Fun && isCalledByLibc(cast<FunctionDecl>(D))) {
    error(Ctx, First.Loc, "%0 cannot be %1, because the C library calls it")
        << &D << First.Place.spelling();
    note(Ctx, First.On->getLocation(), "use PRI_ENTRY(%0)")
        << First.Place.Domain;
  }
}

void Checker::checkAlias(const DeclaratorDecl &Alias,
                         const DeclaratorDecl &Aliasee) const {
  const Decision *Own = Placed.find(&Alias);
  const Decision *Target = Placed.find(&Aliasee);
  if (!Own || (Target && Own->Place == Target->Place) ||
      (Own->Place.Domain.empty() && Placed.domainOf(&Aliasee).empty()))
    return;
  error(Ctx, Own->Loc, "%0 is %1, but it is an alias of %2, which is not")
      << &Alias << Own->Place.spelling() << &Aliasee;
  if (Target && Target->Place.Kind != Role::Helper)
    explain(&Aliasee);
  else
    note(Ctx, Aliasee.getLocation(), "%0 is declared here") << &Aliasee;
}

void Checker::checkRuntimeUse(const Use &U) const {
  // A helper may have a clone in a domain, and a table may be for one.
  const Decision *User = Placed.find(U.User);
  if (!isa<FunctionDecl>(U.User) || (User && User->Place.Kind != Role::Host))
    return;
  error(Ctx, U.Loc, "%0 can only be used inside a domain") << U.Target;
  note(Ctx, definitionOf(*U.User)->getLocation(),
       "%0 runs in the host; mark it PRI_ENTRY or PRI_FUN")
      << U.User;
}

void Checker::checkUse(const Use &U) const {
  if (needsDomain(*U.Target))
    checkRuntimeUse(U);

  const Decision *Target = Placed.find(U.Target);
  StringRef From = Placed.domainOf(U.User);
  if (!Target || !Target->Place.isPrivate() || Target->Place.Domain == From)
    return;
  error(Ctx, U.Loc, "%0 is private to %1, but %2 uses it from %3")
      << U.Target << describeOwner(Target->Place.Domain) << U.User
      << describeOwner(From);
  explain(U.Target);
  // The user's own placement needs a note only if nobody wrote it down.
  if (const Decision *User = Placed.find(U.User);
      User && User->Why != Reason::Annotation)
    explain(U.User);
}

/// A compound literal is an object of its own, and no annotation can reach it.
void Checker::checkLiteral(const DeclaratorDecl &Var,
                           SourceLocation Loc) const {
  const Decision *Owner = Placed.find(&Var);
  // A constant is public, but what it points to follows its region.
  const std::string &Around = Opts.regionOf(Var).Domain;
  const Placement Wanted =
      Owner ? Owner->Place
            : Placement{Around.empty() ? Role::Host : Role::Var, Around};
  if (Wanted.Domain == Placed.defaultDomain())
    return;
  error(Ctx, Loc, "this compound literal would belong to %0, unlike %1")
      << describeOwner(Placed.defaultDomain()) << &Var;
  note(Ctx, Loc, "make it a named variable, marked %0") << Wanted.spelling();
}

/// Clang has already generated the function by the time of a later pragma.
void Checker::checkEntryPragma(const DeclaratorDecl &D) const {
  const Decision *Decided = Placed.find(&D);
  if (!Decided || Decided->Why != Reason::Default ||
      Decided->Place.Kind != Role::Entry)
    return;
  const auto &Definition = *cast<FunctionDecl>(Decided->Subject);
  const EntryPattern *Pattern = Opts.regionOf(Definition).findEntry(Definition);
  if (!Pattern || Pattern->Loc.isInvalid() ||
      Ctx.getSourceManager().isBeforeInTranslationUnit(Pattern->Loc,
                                                       Decided->Loc))
    return;
  error(Ctx, Pattern->Loc,
        "'#pragma hive entry' must come before the definition of %0")
      << &D;
  note(Ctx, Decided->Loc, "%0 is defined here") << &D;
}

void check(const ASTContext &Ctx, const UseGraph &Graph,
           const Decisions &Placed, const Options &Opts) {
  Checker C(Ctx, Placed, Opts);
  for (DeclaratorDecl *D : Graph.Symbols) {
    C.checkAnnotations(*D);
    C.checkEntryPragma(*D);
    if (const DeclaratorDecl *Aliasee = Graph.Aliasees.lookup(D))
      C.checkAlias(*D, *Aliasee);
  }
  for (const Use &U : Graph.Uses)
    C.checkUse(U);
  for (auto [Var, Loc] : Graph.Literals)
    C.checkLiteral(*Var, Loc);
}

} // namespace hive::frontend
