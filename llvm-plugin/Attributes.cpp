//===- Attributes.cpp - Annotations in the AST ----------------------------===//
//
// Defines hive_var, hive_fun, hive_entry and hive_host. A plugin cannot add an
// attribute class, so each is stored as an annotate attribute, which also
// survives in a precompiled header.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

SmallVector<Annotation, 1> annotationsOf(const DeclaratorDecl &D) {
  SmallVector<Annotation, 1> Result;
  for (const Decl *Redecl = D.getMostRecentDecl(); Redecl;
       Redecl = Redecl->getPreviousDecl()) {
    size_t FromLater = Result.size();
    for (const auto *A : Redecl->specific_attrs<AnnotateAttr>())
      if (auto Place = Placement::decode(A->getAnnotation());
          Place && !A->isInherited())
        Result.insert(Result.end() - FromLater,
                      {*Place, cast<DeclaratorDecl>(Redecl), A->getLocation()});
  }
  return Result;
}

DeclaratorDecl *definitionOf(DeclaratorDecl &D) {
  if (auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->getDefinition();
  auto &Var = cast<VarDecl>(D);
  if (VarDecl *Definition = Var.getDefinition())
    return Definition;
  for (VarDecl *Redecl : Var.redecls())
    if (Redecl->isThisDeclarationADefinition() == VarDecl::TentativeDefinition)
      return Redecl;
  return nullptr;
}

bool isWritable(const VarDecl &Var) {
  return !Var.getType().isConstant(Var.getASTContext());
}

static void collectUnplacedStaticLocals(const DeclContext &Scope,
                                        SmallVectorImpl<VarDecl *> &Result) {
  for (Decl *D : Scope.decls()) {
    // An OpenMP region or a block keeps its declarations to itself.
    if (isa<CapturedDecl, BlockDecl>(D))
      collectUnplacedStaticLocals(*cast<DeclContext>(D), Result);
    else if (auto *Var = dyn_cast<VarDecl>(D); Var && Var->isStaticLocal() &&
                                               isWritable(*Var) &&
                                               annotationsOf(*Var).empty())
      Result.push_back(Var);
  }
}

SmallVector<VarDecl *> unplacedStaticLocals(const FunctionDecl &Definition) {
  SmallVector<VarDecl *> Result;
  collectUnplacedStaticLocals(Definition, Result);
  return Result;
}

void placeStaticLocals(const FunctionDecl &Definition, StringRef Domain) {
  Placement Place{Domain.empty() ? Role::Host : Role::Var, Domain.str()};
  for (VarDecl *Var : unplacedStaticLocals(Definition))
    Var->addAttr(AnnotateAttr::CreateImplicit(
        Var->getASTContext(), Place.encode(), nullptr, 0, Var->getLocation()));
}

/// Whether \p D can take the role \p R. Says why not.
static bool checkSubject(const Decl &D, Role R, SourceLocation Loc) {
  const ASTContext &Ctx = D.getASTContext();
  auto Reject = [&](StringRef Subject, StringRef Advice) {
    error(Ctx, Loc, "%0 cannot be applied to %1") << macroName(R) << Subject;
    note(Ctx, D.getLocation(), "%0") << Advice;
    return false;
  };

  if (isa<FunctionDecl>(D))
    return R != Role::Var ||
           Reject("a function", "use PRI_FUN, or PRI_ENTRY if it is called "
                                "from outside the domain");
  if (isa<ParmVarDecl>(D))
    return Reject("a parameter",
                  "parameters belong to the domain of their function");
  if (const auto *Var = dyn_cast<VarDecl>(&D)) {
    if (!Var->hasGlobalStorage())
      return Reject("a local variable",
                    "locals belong to the domain of their function; only a "
                    "'static' one can be placed by itself");
    return R == Role::Var || R == Role::Host ||
           Reject("a variable", "use PRI_VAR");
  }
  if (isa<FieldDecl>(D))
    return Reject("a field", "an object has one owner; annotate the variable "
                             "that holds the field");
  if (isa<TypeDecl>(D))
    return Reject("a type", "annotate each variable or function instead");
  return Reject("this declaration",
                "only functions and variables belong to a domain");
}

std::optional<std::string>
parseDomain(const ASTContext &Ctx, const ParsedAttr &A, SourceLocation Loc) {
  const auto *Literal =
      A.isArgExpr(0)
          ? dyn_cast<StringLiteral>(A.getArgAsExpr(0)->IgnoreParenImpCasts())
          : nullptr;
  if (!Literal || Literal->getCharByteWidth() != 1) {
    error(Ctx, Loc, "%0 takes the name of a domain as a string literal")
        << A.getAttrName();
    return std::nullopt;
  }
  // The options decide on the template domain, and are not known here.
  llvm::Expected<std::string> Name =
      normalizeDomainName(Literal->getString(), /*AllowTemplate=*/true);
  if (!Name) {
    error(Ctx, Loc, "%0") << toString(Name.takeError());
    return std::nullopt;
  }
  return *Name;
}

/// The definition that \p D is about to redeclare, if any. Attributes are
/// handled before a declaration is linked to the earlier ones.
static DeclaratorDecl *earlierDefinition(Sema &S, const DeclaratorDecl &D) {
  if (const auto *Var = dyn_cast<VarDecl>(&D); Var && Var->isStaticLocal())
    return nullptr;
  NamedDecl *Earlier = S.LookupSingleName(
      S.TUScope, D.getDeclName(), D.getLocation(), Sema::LookupOrdinaryName);
  if (!Earlier || Earlier->getKind() != D.getKind())
    return nullptr;
  return definitionOf(*cast<DeclaratorDecl>(Earlier));
}

/// Returns whether the attribute was added to \p D.
static bool applyAttribute(Sema &S, Decl &D, const ParsedAttr &A, Role R) {
  ASTContext &Ctx = S.getASTContext();
  // Point at the user's macro, not into <hive.h>.
  SourceLocation Loc = S.getSourceManager().getExpansionLoc(A.getLoc());
  if (!checkSubject(D, R, Loc))
    return false;

  Placement Place{R, ""};
  if (R != Role::Host) {
    std::optional<std::string> Domain = parseDomain(Ctx, A, Loc);
    if (!Domain)
      return false;
    Place.Domain = *Domain;
  }

  // Clang would drop the attribute, at best with a warning.
  if (DeclaratorDecl *Definition =
          earlierDefinition(S, cast<DeclaratorDecl>(D))) {
    if (none_of(annotationsOf(*Definition), [&](const Annotation &Earlier) {
          return Earlier.Place == Place;
        })) {
      error(Ctx, Loc, "%0 must come before the definition of %1")
          << Place.spelling() << Definition;
      note(Ctx, Definition->getLocation(), "%0 is defined here") << Definition;
    }
    return false;
  }

  D.addAttr(AnnotateAttr::Create(Ctx, Place.encode(), nullptr, 0, Loc));
  return true;
}

namespace {

template <Role R> class RoleAttribute final : public ParsedAttrInfo {
public:
  RoleAttribute() {
    Spellings = GNU;
    NumArgs = R == Role::Host ? 0 : 1;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const override {
    return applyAttribute(S, *D, A, R) ? AttributeApplied : AttributeNotApplied;
  }

private:
  const std::string Name = ("hive_" + roleName(R)).str();
  const Spelling GNU{ParsedAttr::AS_GNU, Name.c_str()};
};

template <Role R>
using Register = ParsedAttrInfoRegistry::Add<RoleAttribute<R>>;

} // namespace

static Register<Role::Var> VarAttribute("hive_var", "PRI_VAR");
static Register<Role::Fun> FunAttribute("hive_fun", "PRI_FUN");
static Register<Role::Entry> EntryAttribute("hive_entry", "PRI_ENTRY");
static Register<Role::Host> HostAttribute("hive_host", "HIVE_HOST");

} // namespace hive::frontend
