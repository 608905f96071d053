//===- Counts.cpp - Makes the counts in a wrapper safe --------------------===//

#include "llvm-plugin/boundary/Counts.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/boundary/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hive::frontend {

static Expr *callRuntime(Sema &S, StringRef Name, MultiExprArg Args,
                         SourceLocation Loc) {
  auto *Function = cast<FunctionDecl>(S.LookupSingleName(
      S.TUScope, &S.Context.Idents.get(Name), Loc, Sema::LookupOrdinaryName));
  Expr *Callee =
      S.BuildDeclRefExpr(Function, Function->getType(), VK_PRValue, Loc);
  return S.BuildCallExpr(nullptr, Callee, Loc, Args, Loc).get();
}

static StringRef checkedForm(BinaryOperatorKind Operator) {
  return Operator == BO_Add   ? "__hive_add"
         : Operator == BO_Sub ? "__hive_subtract"
         : Operator == BO_Mul ? "__hive_multiply"
                              : "";
}

/// Rebuilds integer arithmetic so that nothing wraps.
static Expr *widen(Sema &S, Expr *E) {
  Expr *Bare = E->IgnoreParenImpCasts();
  if (!Bare->getType()->isIntegerType() || Bare->isEvaluatable(S.Context))
    return E;
  if (auto *Choice = dyn_cast<ConditionalOperator>(Bare))
    return S
        .ActOnConditionalOp(Choice->getQuestionLoc(), Choice->getColonLoc(),
                            widen(S, Choice->getCond()),
                            widen(S, Choice->getTrueExpr()->IgnoreImpCasts()),
                            widen(S, Choice->getFalseExpr()->IgnoreImpCasts()))
        .get();

  if (auto *Cast = dyn_cast<CStyleCastExpr>(Bare);
      Cast && Cast->getSubExpr()->getType()->isIntegerType()) {
    Cast->setSubExpr(widen(S, Cast->getSubExpr()));
    Cast->setCastKind(CK_IntegralCast);
    return E;
  }

  auto *Operation = dyn_cast<BinaryOperator>(Bare);
  if (!Operation || !Operation->getLHS()->getType()->isIntegerType() ||
      Operation->isAssignmentOp())
    return E;
  if (Operation->getOpcode() == BO_Shl)
    error(S.Context, Operation->getOperatorLoc(),
          "a shift cannot be checked for overflow; multiply instead");
  Expr *Operands[] = {widen(S, Operation->getLHS()->IgnoreImpCasts()),
                      widen(S, Operation->getRHS()->IgnoreImpCasts())};
  if (const StringRef Name = checkedForm(Operation->getOpcode()); !Name.empty())
    return callRuntime(S, Name, Operands, Operation->getOperatorLoc());
  return S
      .BuildBinOp(nullptr, Operation->getOperatorLoc(), Operation->getOpcode(),
                  Operands[0], Operands[1])
      .get();
}

/// Whether \p S mentions a parameter that the domain does not vouch for. A
/// count knows its parameters as local variables.
static bool dependsOnCaller(const Stmt *S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    return Var && Var->hasLocalStorage() && !handleTypeOf(Var->getType());
  }
  return any_of(S->children(), [](const Stmt *Child) {
    return Child && dependsOnCaller(Child);
  });
}

/// A pointer parameter is a copy by now. Any other address of the caller's
/// choosing may be private.
static void checkReads(const ASTContext &Ctx, const Stmt *S) {
  if (isa<UnaryExprOrTypeTraitExpr>(S))
    return;
  const auto *E = dyn_cast<Expr>(S);
  const auto *Element = dyn_cast<ArraySubscriptExpr>(S);
  const bool IsComputed = E && E->getType()->isPointerType() &&
                          !isa<DeclRefExpr>(E->IgnoreParenImpCasts()) &&
                          !E->IgnoreParenImpCasts()->getType()->isArrayType();
  if ((IsComputed && dependsOnCaller(E)) ||
      (Element && dependsOnCaller(Element->getIdx()))) {
    error(Ctx, E->getExprLoc(),
          "this count would read from an address that the caller chooses");
    return;
  }
  for (const Stmt *Child : S->children())
    if (Child)
      checkReads(Ctx, Child);
}

void checkCounts(Sema &S, Stmt *Statement) {
  auto *Cast = dyn_cast<CStyleCastExpr>(Statement);
  const auto *Type = Cast ? Cast->getType()->getAs<TypedefType>() : nullptr;
  const StringRef Name = Type ? Type->getDecl()->getName() : "";
  if (Name == "__hive_given_count")
    checkReads(S.Context, Cast->getSubExpr());
  if (Name != "__hive_count" && Name != "__hive_given_count") {
    for (Stmt *Child : Statement->children())
      if (Child)
        checkCounts(S, Child);
  } else if (Cast->getSubExpr()->getType()->isIntegerType()) {
    widen(S, Cast);
  } else {
    error(S.Context, Cast->getExprLoc(), "a count must be an integer, not %0")
        << Cast->getSubExpr()->getType();
  }
}

} // namespace hive::frontend
