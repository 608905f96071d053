//===- DomainFlags.cpp - HIVE_DOMAIN --------------------------------------===//
//
// The macro declares the function __hive_domains once more, with the attribute
// hive_domain(NAME, FLAGS). That is stored as an annotate attribute.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/DomainFlags.h"
#include "format/hive_format.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

static constexpr StringRef Carrier = "__hive_domains";
static constexpr StringRef Prefix = "hive.flags.";

DomainFlags readDomainFlags(ASTContext &Ctx, const Options &Opts) {
  DomainFlags Result;
  llvm::StringMap<SourceLocation> Origins;
  if (Opts.Flags)
    Result[Opts.Outside.Domain] = Opts.Flags;
  const auto *Function = Ctx.getTranslationUnitDecl()
                             ->lookup(&Ctx.Idents.get(Carrier))
                             .find_first<FunctionDecl>();
  if (!Function)
    return Result;

  SmallVector<const FunctionDecl *> Lines;
  for (Function = Function->getMostRecentDecl(); Function;
       Function = Function->getPreviousDecl())
    Lines.push_back(Function);
  for (const FunctionDecl *Line : reverse(Lines))
    for (const auto *A : Line->specific_attrs<AnnotateAttr>()) {
      StringRef Text = A->getAnnotation();
      uint32_t Flags = 0;
      if (A->isInherited() || !Text.consume_front(Prefix) ||
          Text.consumeInteger(/*Radix=*/10, Flags) || !Text.consume_front("."))
        continue;
      auto [Known, IsFirst] = Result.try_emplace(Text.str(), Flags);
      if (IsFirst)
        Origins[Text] = A->getLocation();
      if (Known->second == Flags)
        continue;
      error(Ctx, A->getLocation(), "domain '%0' already has other flags")
          << Text;
      note(Ctx, Origins.lookup(Text), "they are given %0")
          << (Origins.contains(Text) ? "here" : "by -fhive-domain=");
    }
  return Result;
}

namespace {

class DomainAttribute final : public ParsedAttrInfo {
public:
  DomainAttribute() {
    static constexpr Spelling GNU{ParsedAttr::AS_GNU, "hive_domain"};
    Spellings = GNU;
    NumArgs = 2;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const override {
    ASTContext &Ctx = S.getASTContext();
    const SourceLocation Loc = S.getSourceManager().getExpansionLoc(A.getLoc());
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function || !Function->getIdentifier() ||
        Function->getName() != Carrier ||
        !D->getLexicalDeclContext()->getRedeclContext()->isTranslationUnit()) {
      error(Ctx, Loc, "HIVE_DOMAIN must be at file scope");
      return AttributeNotApplied;
    }
    const std::optional<std::string> Domain = parseDomain(Ctx, A, Loc);
    if (!Domain)
      return AttributeNotApplied;
    const std::optional<llvm::APSInt> Flags =
        A.isArgExpr(1) ? A.getArgAsExpr(1)->getIntegerConstantExpr(Ctx)
                       : std::nullopt;
    if (!Flags || (Flags->getLimitedValue() & ~HIVE_DOMAIN_INSTANCES)) {
      error(Ctx, Loc, "the flags of a domain are HIVE_INSTANCES or 0");
      return AttributeNotApplied;
    }
    D->addAttr(AnnotateAttr::Create(
        Ctx, (Prefix + Twine(Flags->getLimitedValue()) + "." + *Domain).str(),
        nullptr, 0, Loc));
    return AttributeApplied;
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<DomainAttribute> Attribute("hive_domain",
                                                              "HIVE_DOMAIN");

} // namespace hive::frontend
