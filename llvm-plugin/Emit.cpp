//===- Emit.cpp - Hand the decisions to the passes ------------------------===//

#include "llvm-plugin/Emit.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/boundary/Rules.h"
#include "passes/Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace clang;
namespace json = llvm::json;

namespace hive::frontend {

/// Clang leaves out the body of a C99 inline function unless it expects to
/// inline it. With no body to clone, a call from a domain would be a call out.
static void keepBody(FunctionDecl &Definition, bool Optimizing) {
  for (FunctionDecl *Redecl : Definition.redecls()) {
    Redecl->dropAttrs<NoInlineAttr, OptimizeNoneAttr>();
    if (!Optimizing && !Redecl->hasAttr<AlwaysInlineAttr>())
      Redecl->addAttr(
          AlwaysInlineAttr::CreateImplicit(Definition.getASTContext()));
  }
}

void prepareHelpers(const UseGraph &Graph, const Decisions &Placed,
                    bool Optimizing) {
  SmallVector<std::pair<FunctionDecl *, const Decision *>> Bodies;
  for (DeclaratorDecl *D : Graph.Symbols)
    if (const Decision *Decided = Placed.find(D))
      if (auto *Definition = dyn_cast_or_null<FunctionDecl>(definitionOf(*D)))
        Bodies.emplace_back(Definition, Decided);

  bool HasDomainCode = any_of(Bodies, [](const auto &Body) {
    return !Body.second->Place.Domain.empty();
  });
  for (auto [Definition, Decided] : Bodies) {
    if (Decided->Why == Decision::Reason::Use)
      placeStaticLocals(*Definition, Decided->Place.Domain);
    if (HasDomainCode && Decided->Place.Kind != Role::Host &&
        isInlineOnly(*Definition))
      keepBody(*Definition, Optimizing);
  }
}

static std::string describeLocation(const Decl &D) {
  const ASTContext &Ctx = D.getASTContext();
  PresumedLoc Loc = Ctx.getSourceManager().getPresumedLoc(D.getLocation());
  SmallString<128> File(Loc.getFilename());
  Ctx.getLangOpts().remapPathPrefix(File);
  return json::fixUTF8(
      llvm::formatv("{0}:{1}:{2}", File, Loc.getLine(), Loc.getColumn()).str());
}

static std::optional<std::string> remappedMainFile(const ASTContext &Ctx) {
  const SourceManager &SM = Ctx.getSourceManager();
  StringRef Name = SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID()));
  SmallString<128> File(Name);
  Ctx.getLangOpts().remapPathPrefix(File);
  if (File == Name)
    return std::nullopt;
  return json::fixUTF8(File);
}

/// Nothing if a mere declaration leaves a size open.
static std::optional<json::Array> parameterSizes(const FunctionDecl &Entry) {
  const FunctionDecl *Function = Entry.getDefinition();
  if (!Function)
    Function = Entry.getMostRecentDecl();
  json::Array Sizes;
  for (const ParmVarDecl *Param : Function->parameters()) {
    std::optional<CharUnits> Size =
        Entry.getASTContext().getTypeSizeInCharsIfKnown(Param->getType());
    if (!Size)
      return std::nullopt;
    Sizes.push_back(Size->getQuantity());
    // The object's size follows as a hidden argument.
    if (Param->hasAttr<PassObjectSizeAttr>())
      Sizes.push_back(sizeof(uint64_t));
  }
  return Sizes;
}

static bool needsRecord(const DeclaratorDecl &D, Role R) {
  return R == Role::Helper ? D.isExternallyVisible() : D.hasLinkage();
}

static json::Array describeSymbols(ASTContext &Ctx, const UseGraph &Graph,
                                   const Decisions &Placed) {
  ASTNameGenerator Names(Ctx);
  json::Array Symbols;
  for (const DeclaratorDecl *D : Graph.Symbols) {
    const Decision *Decided = Placed.find(D);
    if (!Decided || !needsRecord(*D, Decided->Place.Kind))
      continue;
    const Placement &Place = Decided->Place;
    json::Object Symbol{
        {"name", json::fixUTF8(Names.getName(D->getMostRecentDecl()))},
        {"role", roleName(Place.Kind)},
        {"at", describeLocation(*Decided->Subject)}};
    if (!Place.Domain.empty())
      Symbol["domain"] = Place.Domain;
    if (const auto *Function = dyn_cast<FunctionDecl>(D);
        Function && Place.Kind == Role::Entry)
      if (std::optional<json::Array> Sizes = parameterSizes(*Function))
        Symbol["param_sizes"] = std::move(*Sizes);
    if (isTrustedLeaf(*D))
      Symbol["leaf"] = true;
    Symbols.push_back(std::move(Symbol));
  }
  return Symbols;
}

static json::Object describeFlags(const DomainFlags &Flags) {
  json::Object Result;
  for (const auto &[Domain, Bits] : Flags)
    Result[Domain] = Bits;
  return Result;
}

VarDecl *createTable(ASTContext &Ctx, const UseGraph &Graph,
                     const Decisions &Placed, const DomainFlags &Flags,
                     const Options &Opts) {
  json::Object Table{{"masks", Opts.Masks},
                     {"mask_host", Opts.MaskHost},
                     {"private_copy", Opts.PrivateCopy},
                     {"symbols", describeSymbols(Ctx, Graph, Placed)}};
  if (!Opts.TypedCalls)
    Table["typed_calls"] = false;
  if (Opts.HostIntegrity)
    Table["host_integrity"] = true;
  if (!Placed.defaultDomain().empty())
    Table["default_domain"] = Placed.defaultDomain();
  if (!Flags.empty())
    Table["flags"] = describeFlags(Flags);
  json::Object Allowed;
  for (const auto &[Domain, Names] : readPermissions(Ctx))
    Allowed[Domain] = json::Array(Names);
  if (!Allowed.empty())
    Table["allowed"] = std::move(Allowed);
  if (std::optional<std::string> File = remappedMainFile(Ctx))
    Table["file"] = *File;
  std::string Text = llvm::formatv("{0}", json::Value(std::move(Table)));

  SourceLocation Nowhere;
  QualType Type =
      Ctx.getStringLiteralArrayType(Ctx.CharTy.withConst(), Text.size());
  auto *Var = VarDecl::Create(Ctx, Ctx.getTranslationUnitDecl(), Nowhere,
                              Nowhere, &Ctx.Idents.get(AnnotationTable), Type,
                              Ctx.getTrivialTypeSourceInfo(Type), SC_Static);
  Var->setInit(StringLiteral::Create(Ctx, Text, StringLiteralKind::Ordinary,
                                     /*Pascal=*/false, Type, Nowhere));
  Var->setImplicit();
  Var->addAttr(UsedAttr::CreateImplicit(Ctx));
  Var->addAttr(NoDebugAttr::CreateImplicit(Ctx));
  // C++ would mangle the name.
  Var->addAttr(AsmLabelAttr::CreateImplicit(Ctx, AnnotationTable));
  return Var;
}

} // namespace hive::frontend
