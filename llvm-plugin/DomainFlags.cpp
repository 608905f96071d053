//===- DomainFlags.cpp - HIVE_DOMAIN and HIVE_ALLOW -----------------------===//
//
// Each macro declares the function __hive_domains once more, with the attribute
// hive_domain(NAME, FLAGS) or hive_allow(NAME, FUNCTION). That is stored as an
// annotate attribute.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/DomainFlags.h"
#include "format/hive_format.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

static constexpr StringRef Carrier = "__hive_domains";
static constexpr StringRef FlagsPrefix = "hive.flags.";
static constexpr StringRef AllowPrefix = "hive.allow.";

/// Calls \p Visit, in the order of the source, on the two parts of each
/// annotation that is \p Prefix, a domain, a dot and a value.
static void forEachLine(
    ASTContext &Ctx, StringRef Prefix,
    llvm::function_ref<void(StringRef, StringRef, SourceLocation)> Visit) {
  const auto *Function = Ctx.getTranslationUnitDecl()
                             ->lookup(&Ctx.Idents.get(Carrier))
                             .find_first<FunctionDecl>();
  SmallVector<const FunctionDecl *> Lines;
  for (Function = Function ? Function->getMostRecentDecl() : nullptr; Function;
       Function = Function->getPreviousDecl())
    Lines.push_back(Function);
  for (const FunctionDecl *Line : reverse(Lines))
    for (const auto *A : Line->specific_attrs<AnnotateAttr>())
      if (StringRef Text = A->getAnnotation();
          !A->isInherited() && Text.consume_front(Prefix))
        Visit(Text.split('.').first, Text.split('.').second, A->getLocation());
}

DomainFlags readDomainFlags(ASTContext &Ctx, const Options &Opts) {
  DomainFlags Result;
  llvm::StringMap<SourceLocation> Origins;
  if (Opts.Flags)
    Result[Opts.Outside.Domain] = Opts.Flags;
  forEachLine(
      Ctx, FlagsPrefix,
      [&](StringRef Domain, StringRef Value, SourceLocation Loc) {
        uint32_t Flags = 0;
        if (Value.getAsInteger(/*Radix=*/10, Flags))
          return;
        auto [Known, IsFirst] = Result.try_emplace(Domain.str(), Flags);
        if (IsFirst)
          Origins[Domain] = Loc;
        if (Known->second == Flags)
          return;
        error(Ctx, Loc, "domain '%0' already has other flags") << Domain;
        note(Ctx, Origins.lookup(Domain), "they are given %0")
            << (Origins.contains(Domain) ? "here" : "by -fhive-domain=");
      });
  return Result;
}

Permissions readPermissions(ASTContext &Ctx) {
  Permissions Result;
  forEachLine(Ctx, AllowPrefix,
              [&](StringRef Domain, StringRef Name, SourceLocation) {
                Result[Domain.str()].insert(Name.str());
              });
  return Result;
}

namespace {

/// An attribute of the carrier, which says something about a domain.
class LineAttribute : public ParsedAttrInfo {
public:
  LineAttribute(const char *Name, StringRef Macro, StringRef Prefix)
      : GNU{ParsedAttr::AS_GNU, Name}, Macro(Macro), Prefix(Prefix) {
    Spellings = GNU;
    NumArgs = 2;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const final {
    ASTContext &Ctx = S.getASTContext();
    const SourceLocation Loc = S.getSourceManager().getExpansionLoc(A.getLoc());
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function || !Function->getIdentifier() ||
        Function->getName() != Carrier ||
        !D->getLexicalDeclContext()->getRedeclContext()->isTranslationUnit()) {
      error(Ctx, Loc, "%0 must be at file scope") << Macro;
      return AttributeNotApplied;
    }
    const std::optional<std::string> Domain = parseDomain(Ctx, A, Loc);
    const std::optional<std::string> Value =
        Domain ? read(Ctx, A.isArgExpr(1) ? A.getArgAsExpr(1) : nullptr, Loc)
               : std::nullopt;
    if (!Value)
      return AttributeNotApplied;
    D->addAttr(AnnotateAttr::Create(
        Ctx, (Prefix + *Domain + "." + *Value).str(), nullptr, 0, Loc));
    return AttributeApplied;
  }

private:
  /// The text of the second argument. Says why if there is none.
  virtual std::optional<std::string> read(ASTContext &Ctx, const Expr *Argument,
                                          SourceLocation Loc) const = 0;

  const Spelling GNU;
  const StringRef Macro, Prefix;
};

struct DomainAttribute final : LineAttribute {
  DomainAttribute()
      : LineAttribute("hive_domain", "HIVE_DOMAIN", FlagsPrefix) {}

  std::optional<std::string> read(ASTContext &Ctx, const Expr *Argument,
                                  SourceLocation Loc) const override {
    const std::optional<llvm::APSInt> Flags =
        Argument ? Argument->getIntegerConstantExpr(Ctx) : std::nullopt;
    if (Flags && !(Flags->getLimitedValue() & ~HIVE_DOMAIN_FLAGS))
      return std::to_string(Flags->getLimitedValue());
    error(Ctx, Loc,
          "the flags of a domain are 0, or any of HIVE_INSTANCES, "
          "HIVE_SANDBOX and HIVE_TRANSIENT");
    return std::nullopt;
  }
};

struct AllowAttribute final : LineAttribute {
  AllowAttribute() : LineAttribute("hive_allow", "HIVE_ALLOW", AllowPrefix) {}

  std::optional<std::string> read(ASTContext &Ctx, const Expr *Argument,
                                  SourceLocation Loc) const override {
    const auto *Name =
        Argument ? dyn_cast<DeclRefExpr>(Argument->IgnoreParenImpCasts())
                 : nullptr;
    if (Name && isa<FunctionDecl>(Name->getDecl()))
      return ASTNameGenerator(Ctx).getName(Name->getDecl());
    error(Ctx, Loc, "HIVE_ALLOW takes the name of a function");
    return std::nullopt;
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<DomainAttribute> FlagsEntry("hive_domain",
                                                               "HIVE_DOMAIN");
static ParsedAttrInfoRegistry::Add<AllowAttribute> AllowEntry("hive_allow",
                                                              "HIVE_ALLOW");

} // namespace hive::frontend
