//===- Interface.cpp - A function as a boundary sees it -------------------===//

#include "llvm-plugin/boundary/Interface.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace hive::frontend {

static std::unique_ptr<Interface> create(QualType Function,
                                         Interface::Direction Way) {
  const auto *Type = Function->getAs<FunctionProtoType>();
  if (!Type)
    return nullptr;
  auto Result = std::make_unique<Interface>();
  Result->Way = Way;
  Result->Type = Type;
  Result->Result.Type = Type->getReturnType().getUnqualifiedType();
  for (const QualType Param : Type->param_types())
    Result->Params.emplace_back().Type = Param.getUnqualifiedType();
  return Result;
}

static bool isSame(const Rule &A, const Rule &B) {
  return A.What == B.What && A.Text == B.Text;
}

static void setOnce(const ASTContext &Ctx, std::optional<Rule> &Only,
                    const Rule &R) {
  if (!Only) {
    Only = R;
  } else if (!isSame(*Only, R)) {
    error(Ctx, R.Loc, "%0 conflicts with another annotation") << R.macroName();
    note(Ctx, Only->Loc, "%0 is here") << Only->macroName();
  }
}

static void addOnce(SmallVectorImpl<Rule> &List, const Rule &R) {
  if (none_of(List, [&](const Rule &Old) { return isSame(Old, R); }))
    List.push_back(R);
}

static void addRules(Interface &I, Slot &S, const Decl &D,
                     ArrayRef<ParmVarDecl *> Scope) {
  for (Rule R : rulesOn(D)) {
    R.Scope = Scope;
    if (R.isField())
      addOnce(S.Fields, R);
    else if (R.What == Rule::Ensures)
      addOnce(I.Ensures, R);
    else if (R.What == Rule::OnFault)
      setOnce(D.getASTContext(), I.OnFault, R);
    else if (R.What != Rule::Wraps && R.What != Rule::Leaf)
      setOnce(D.getASTContext(), S.Annotation, R);
  }
}

using Spellings = SmallVector<ArrayRef<ParmVarDecl *>, 2>;

/// Finds the lists of parameters behind \p Info: through pointers, typedefs,
/// and typeof of other declarations.
static void findSpellings(const TypeSourceInfo *Info, Spellings &Found,
                          llvm::SmallPtrSetImpl<const TypeSourceInfo *> &Seen) {
  if (!Info || !Seen.insert(Info).second)
    return;
  TypeLoc Loc = Info->getTypeLoc();
  while (!Loc.getAs<FunctionTypeLoc>() && Loc.getNextTypeLoc())
    Loc = Loc.getNextTypeLoc();

  if (auto Function = Loc.getAs<FunctionProtoTypeLoc>()) {
    if (!is_contained(Function.getParams(), nullptr))
      Found.push_back(Function.getParams());
  } else if (auto Typedef = Loc.getAs<TypedefTypeLoc>()) {
    findSpellings(Typedef.getDecl()->getTypeSourceInfo(), Found, Seen);
  } else if (auto OfType = Loc.getAs<TypeOfTypeLoc>()) {
    findSpellings(OfType.getUnmodifiedTInfo(), Found, Seen);
  } else if (auto OfExpr = Loc.getAs<TypeOfExprTypeLoc>()) {
    const Expr *E = OfExpr.getUnderlyingExpr()->IgnoreParenImpCasts();
    while (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr()->IgnoreParenImpCasts();
    if (const auto *Named =
            dyn_cast_or_null<DeclaratorDecl>(E->getReferencedDeclOfCallee()))
      for (const Decl *Redecl : Named->redecls())
        findSpellings(cast<DeclaratorDecl>(Redecl)->getTypeSourceInfo(), Found,
                      Seen);
  }
}

/// Returns the parameters under the names that \p D knows them by.
static ArrayRef<ParmVarDecl *> addParameterRules(Interface &I,
                                                 const DeclaratorDecl &D) {
  Spellings Found;
  llvm::SmallPtrSet<const TypeSourceInfo *, 4> Seen;
  findSpellings(D.getTypeSourceInfo(), Found, Seen);
  for (const ArrayRef<ParmVarDecl *> Params : Found)
    for (auto [S, Param] : zip(I.Params, Params)) {
      addRules(I, S, *Param, Params.take_front(I.Params.size()));
      if (S.Callback)
        (void)addParameterRules(*S.Callback, *Param);
    }
  return Found.empty() ? ArrayRef<ParmVarDecl *>()
                       : Found.front().take_front(I.Params.size());
}

std::unique_ptr<Interface> Interface::of(ArrayRef<const FunctionDecl *> Names,
                                         Direction Way) {
  std::unique_ptr<Interface> Result =
      create(Names.front()->getMostRecentDecl()->getType(), Way);
  if (!Result)
    return nullptr;
  for (Slot &S : Result->Params)
    if (Way == Inward && S.Type->isFunctionPointerType())
      S.Callback = create(S.Type->getPointeeType(), Outward);

  for (const FunctionDecl *Name : Names) {
    if (Name != Names.front() &&
        !Name->getASTContext().typesAreCompatible(Name->getType(),
                                                  QualType(Result->Type, 0)))
      continue;
    for (const FunctionDecl *Redecl : Name->redecls())
      addRules(*Result, Result->Result, *Redecl,
               addParameterRules(*Result, *Redecl));
  }
  for (Slot &S : Result->Params)
    if (S.Callback && !S.Callback->needsWrapper())
      S.Callback.reset();
  return Result;
}

/// Whether \p Type is an aggregate with a handle in it.
static bool holdsHandle(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Record && any_of(Record->fields(), [](const FieldDecl *Field) {
           const QualType Element(Field->getType()->getBaseElementTypeUnsafe(),
                                  0);
           return handleTypeOf(Element) || holdsHandle(Element);
         });
}

bool Interface::needsWrapper() const {
  return Result.Annotation || Result.handle() ||
         any_of(Params, [&](const Slot &S) {
           return S.Annotation || S.Callback || S.handle() ||
                  holdsHandle(S.Type) || (Way == Inward && S.handleBehind());
         });
}

SmallVector<unsigned> parametersIn(const Rule &R) {
  SmallVector<StringRef> Words;
  auto IsLetter = [](char C) {
    return isAsciiIdentifierContinue(C, /*AllowDollar=*/true) || !isASCII(C);
  };
  for (StringRef Rest = R.Text; !Rest.empty();) {
    const StringRef Gap = Rest.take_until(IsLetter);
    const StringRef Word = Rest.substr(Gap.size()).take_while(IsLetter);
    if (!Gap.rtrim().ends_with(".") && !Gap.rtrim().ends_with("->"))
      Words.push_back(Word);
    Rest = Rest.substr(Gap.size() + Word.size());
  }
  SmallVector<unsigned> Indices;
  for (auto [Index, Param] : enumerate(R.Scope))
    if (Param->getIdentifier() && is_contained(Words, Param->getName()))
      Indices.push_back(Index);
  return Indices;
}

/// A count that reads the caller's memory could change once it was checked.
static void checkCount(const ASTContext &Ctx, const Interface &I,
                       const Rule &R) {
  for (const unsigned Index : parametersIn(R)) {
    const Slot &Source = I.Params[Index];
    if (!Source.Type->isPointerType() || Source.handle())
      continue;
    if (!Source.has(Rule::In) && !Source.has(Rule::InOut))
      error(Ctx, R.Loc,
            "the count of %0 uses %1, which must itself be HIVE_IN or "
            "HIVE_INOUT, or the caller could change it during the call")
          << R.macroName() << R.Scope[Index];
    else if (any_of(parametersIn(*Source.Annotation),
                    [&](unsigned Other) { return I.Params[Other].isCopied(); }))
      error(Ctx, R.Loc,
            "the count of %0 uses %1, whose own count depends on a buffer")
          << R.macroName() << R.Scope[Index];
  }
}

static void checkSlot(const ASTContext &Ctx, const Interface &I,
                      const Slot &S) {
  if (!S.Annotation)
    return;
  const Rule &R = *S.Annotation;
  const bool IsParameter = &S != &I.Result;
  QualType Element = S.Type->getPointeeType();
  if (R.isResult() && IsParameter)
    Element = Element->getPointeeType();

  if (I.Way == Interface::Outward && (R.isResult() || R.What == Rule::Closes))
    error(Ctx, R.Loc, "%0 is only for an entry") << R.macroName();
  else if (R.What == Rule::Closes && !S.handle())
    error(Ctx, R.Loc, "%0 needs a pointer to a HIVE_HANDLE type")
        << R.macroName();
  else if (R.What != Rule::Closes &&
           (S.handle() || (R.isResult() && S.handleBehind())))
    error(Ctx, R.Loc, "%0 cannot apply to a handle, which passes as it is")
        << R.macroName();
  else if (R.What != Rule::Closes && R.What != Rule::Owned &&
           !Element->isVoidType() &&
           (Element->isIncompleteType() || Ctx.getTypeSize(Element) == 0))
    error(Ctx, R.Loc, "%0 needs the size of %1") << R.macroName() << Element;
  else if (R.What == Rule::Borrowed && I.Type->isVariadic())
    error(Ctx, R.Loc,
          "a variadic entry cannot lend its result; use HIVE_OWNED");
  else if (I.Way == Interface::Inward && R.What == Rule::Shared &&
           S.handleBehind())
    error(Ctx, R.Loc,
          "handles in shared memory cannot be checked; use HIVE_IN");
  else if (I.Way == Interface::Inward && IsParameter &&
           (R.isCopy() || R.What == Rule::Shared))
    checkCount(Ctx, I, R);
}

/// A leaf may follow only the pointers that its caller has checked.
static void checkLeaf(const ASTContext &Ctx, const Interface &I,
                      SourceLocation Loc) {
  if (I.Result.Annotation)
    error(Ctx, I.Result.Annotation->Loc, "%0 is not for a trusted leaf")
        << I.Result.Annotation->macroName();
  for (auto [Index, S] : enumerate(I.Params))
    if (S.Type->isPointerType() && !S.has(Rule::In) && !S.has(Rule::Out) &&
        !S.has(Rule::InOut))
      error(Ctx, Loc,
            "parameter %0 of this trusted leaf is a pointer, so it needs "
            "HIVE_IN, HIVE_OUT or HIVE_INOUT")
          << static_cast<unsigned>(Index + 1);
}

void Interface::check(const ASTContext &Ctx, SourceLocation Loc) const {
  auto Reject = [&](StringRef What) {
    error(Ctx, Loc, "boundary annotations and handles cannot be used with %0")
        << What;
  };
  if (Way == Outward && Type->isVariadic())
    Reject("a variadic callback or host function");
  if (Type->getCallConv() != CC_C)
    Reject("this calling convention");
  if (Way == Within)
    checkLeaf(Ctx, *this, Loc);
  checkSlot(Ctx, *this, Result);
  for (const Slot &S : Params) {
    if (S.Type.getCanonicalType()->isVariablyModifiedType())
      Reject("a pointer to a variable-length array");
    else if (Way == Inward &&
             holdsHandle(S.isCopied() ? S.Type->getPointeeType() : S.Type))
      error(Ctx, Loc,
            "a handle inside %0 cannot be checked; make it a parameter")
          << S.Type;
    else if (Way == Inward && !S.Annotation && S.handleBehind() &&
             S.Type->getPointeeType().isConstQualified())
      error(Ctx, Loc, "an array of handles needs HIVE_IN");
    else
      checkSlot(Ctx, *this, S);
    if (S.Callback)
      S.Callback->check(Ctx, Loc);
  }
}

} // namespace hive::frontend
