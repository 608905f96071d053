//===- Rules.cpp - Boundary annotations in the AST ------------------------===//
//
// Defines hive_boundary(KIND, TEXT), and stores it as an annotate attribute.
// TEXT may name parameters that come later, so it is only parsed as part of a
// wrapper.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/boundary/Rules.h"
#include "llvm-plugin/Diagnostics.h"
#include "passes/Annotations.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

/// In the order of Rule::Kind.
static constexpr struct {
  llvm::StringLiteral Name, Macro;
} Kinds[] = {{"in", "HIVE_IN"},
             {"out", "HIVE_OUT"},
             {"inout", "HIVE_INOUT"},
             {"in_strings", "HIVE_IN_STRINGS"},
             {"shared", "HIVE_SHARED"},
             {"borrowed", "HIVE_BORROWED"},
             {"owned", "HIVE_OWNED"},
             {"handle", "HIVE_HANDLE"},
             {"closes", "HIVE_CLOSES"},
             {"wraps", "HIVE_WRAPS"},
             {"leaf", "HIVE_TRUSTED_LEAF"},
             {"on_fault", "HIVE_ON_FAULT"},
             {"ensures", "HIVE_ENSURES"},
             {"field", "HIVE_FIELD"},
             {"field_within", "HIVE_FIELD_WITHIN"},
             {"field_within_or_null", "HIVE_FIELD_WITHIN_OR_NULL"}};

StringRef Rule::macroName() const { return Kinds[What].Macro; }

static std::optional<Rule> decode(StringRef Name, StringRef Text,
                                  SourceLocation Loc) {
  for (auto [Index, Kind] : llvm::enumerate(Kinds))
    if (Kind.Name == Name)
      return Rule{static_cast<Rule::Kind>(Index), Text, Loc, {}};
  return std::nullopt;
}

SmallVector<Rule, 1> rulesOn(const Decl &D) {
  SmallVector<Rule, 1> Rules;
  for (const auto *A : D.specific_attrs<AnnotateAttr>())
    if (StringRef Text = A->getAnnotation();
        !A->isInherited() && Text.consume_front(BoundaryPrefix))
      if (auto Found = decode(Text.split(':').first, Text.split(':').second,
                              A->getLocation()))
        Rules.push_back(*Found);
  return Rules;
}

const RecordDecl *handleTypeOf(QualType Pointer) {
  const RecordDecl *Record = Pointer->isPointerType()
                                 ? Pointer->getPointeeType()->getAsRecordDecl()
                                 : nullptr;
  if (Record && any_of(Record->redecls(), [](const TagDecl *Redecl) {
        return !rulesOn(*Redecl).empty();
      }))
    return cast<RecordDecl>(Record->getCanonicalDecl());
  return nullptr;
}

bool isTrustedLeaf(const Decl &D) {
  return any_of(D.redecls(), [](const Decl *Redecl) {
    return any_of(rulesOn(*Redecl),
                  [](const Rule &R) { return R.What == Rule::Leaf; });
  });
}

bool isDataPointer(QualType Type) {
  return Type->isPointerType() && !Type->isFunctionPointerType();
}

/// What \p D should have been, or nothing if it can take the rule.
static StringRef findExpectation(const Decl &D, const Rule &R) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const auto *Param = dyn_cast<ParmVarDecl>(&D);
  const bool IsBuffer = Param && isDataPointer(Param->getType());
  const QualType Element =
      IsBuffer ? Param->getType()->getPointeeType() : QualType();
  const bool ReturnsPointer =
      Function && isDataPointer(Function->getReturnType());
  const bool IsWritable = IsBuffer && !Element.isConstQualified();

  switch (R.What) {
  case Rule::In:
  case Rule::Closes:
    return IsBuffer ? "" : "a parameter that points to data";
  case Rule::Out:
  case Rule::InOut:
    return IsWritable ? "" : "a parameter that points to writable data";
  case Rule::InStrings:
    return IsBuffer && Element->isPointerType() &&
                   Element->getPointeeType()->isCharType()
               ? ""
               : "a parameter that points to strings";
  case Rule::Shared:
    return IsBuffer || ReturnsPointer
               ? ""
               : "a parameter that points to data, or a function that returns "
                 "a pointer";
  case Rule::Borrowed:
  case Rule::Owned:
    return ReturnsPointer || (IsWritable && isDataPointer(Element))
               ? ""
               : "a function that returns a pointer, or a parameter that it "
                 "stores one in";
  case Rule::Handle:
    return isa<RecordDecl>(D) && cast<RecordDecl>(D).getIdentifier()
               ? ""
               : "a type, as in 'struct HIVE_HANDLE name'";
  case Rule::Wraps:
    return Function && Function->isStatic() ? "" : "a static function";
  case Rule::Leaf:
  case Rule::OnFault:
  case Rule::Ensures:
    return Function && Function->getType()->isFunctionProtoType() &&
                   !Function->isVariadic()
               ? ""
               : "a function with a fixed list of parameters";
  case Rule::Field:
  case Rule::FieldWithin:
  case Rule::FieldWithinOrNull:
    return IsWritable && Element->isRecordType()
               ? ""
               : "a parameter that points to a writable structure";
  }
  llvm_unreachable("unknown kind of rule");
}

static bool isInField(const Scope *Prototype) {
  return Prototype && Prototype->getParent() &&
         Prototype->getParent()->isClassScope();
}

static std::optional<StringRef> stringArgument(const ParsedAttr &A,
                                               unsigned Index) {
  const auto *Literal =
      A.isArgExpr(Index) ? dyn_cast<clang::StringLiteral>(A.getArgAsExpr(Index))
                         : nullptr;
  if (!Literal || Literal->getCharByteWidth() != 1)
    return std::nullopt;
  return Literal->getString();
}

namespace {

class BoundaryAttribute final : public ParsedAttrInfo {
public:
  BoundaryAttribute() {
    static constexpr Spelling GNU{ParsedAttr::AS_GNU, "hive_boundary"};
    Spellings = GNU;
    NumArgs = 2;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const override {
    ASTContext &Ctx = S.getASTContext();
    const SourceLocation Loc = S.getSourceManager().getExpansionLoc(A.getLoc());
    const std::optional<StringRef> Name = stringArgument(A, 0),
                                   Text = stringArgument(A, 1);
    const std::optional<Rule> R =
        Name && Text ? decode(*Name, *Text, Loc) : std::nullopt;
    if (!R) {
      error(Ctx, Loc, "use the macros of <hive.h> for %0") << A.getAttrName();
    } else if (const StringRef Expected = findExpectation(*D, *R);
               !Expected.empty()) {
      error(Ctx, Loc, "%0 goes on %1") << R->macroName() << Expected;
    } else if (isa<ParmVarDecl>(D) && isInField(S.getCurScope())) {
      error(Ctx, Loc,
            "%0 has no effect in a field; pass the callback to an entry")
          << R->macroName();
    } else if (R->Text.empty() &&
               !(R->What == Rule::OnFault &&
                 cast<FunctionDecl>(D)->getReturnType()->isVoidType())) {
      error(Ctx, Loc, "%0 needs an argument") << R->macroName();
    } else {
      D->addAttr(AnnotateAttr::Create(
          Ctx, (BoundaryPrefix + Kinds[R->What].Name + ":" + R->Text).str(),
          nullptr, 0, Loc));
      return AttributeApplied;
    }
    return AttributeNotApplied;
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<BoundaryAttribute>
    Attribute("hive_boundary", "Hive's boundary annotations");

} // namespace hive::frontend
