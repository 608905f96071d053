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

/// \p Value, with a check that it is from \p Least to \p Most.
static Expr *fitting(Sema &S, Expr *Value, int64_t Least, uint64_t Most) {
  const ASTContext &Ctx = S.Context;
  const SourceLocation Loc = Value->getExprLoc();
  Expr *Args[] = {
      S.ImpCastExprToType(Value, Ctx.Int128Ty, CK_IntegralCast).get(),
      IntegerLiteral::Create(Ctx, llvm::APInt(64, Least), Ctx.LongLongTy, Loc),
      IntegerLiteral::Create(Ctx, llvm::APInt(64, Most), Ctx.UnsignedLongLongTy,
                             Loc)};
  return callRuntime(S, "__hive_fitting", Args, Loc);
}

/// An operand before C's conversions, in a type in which nothing is undefined.
static Expr *exactly(Sema &S, Expr *Operand) {
  if (auto *Cast = dyn_cast<ImplicitCastExpr>(Operand);
      Cast && Cast->getCastKind() == CK_IntegralCast)
    Operand = Cast->getSubExpr();
  return S
      .ImpCastExprToType(Operand, S.Context.UnsignedInt128Ty, CK_IntegralCast)
      .get();
}

/// Has a condition's sums, differences and products note an overflow. Exact
/// arithmetic would let `end - start <= most` pass where C does not.
static Stmt *watchOverflows(Sema &S, Stmt *Statement) {
  ASTContext &Ctx = S.Context;
  if (isa<UnaryExprOrTypeTraitExpr, ConstantExpr>(Statement))
    return Statement;
  for (Stmt *&Child : Statement->children())
    if (Child)
      Child = watchOverflows(S, Child);
  auto *Operation = dyn_cast<BinaryOperator>(Statement);
  if (!Operation || checkedForm(Operation->getOpcode()).empty() ||
      Operation->isEvaluatable(Ctx))
    return Statement;

  Expr *Left = Operation->getLHS(), *Right = Operation->getRHS();
  const QualType Type = Operation->getType();
  if (Type->isPointerType()) {
    constexpr int64_t Farthest = int64_t{1} << 40;
    const bool IsLeft = Left->getType()->isIntegerType();
    Expr *Offset = fitting(S, IsLeft ? Left : Right, -Farthest, Farthest);
    IsLeft ? Operation->setLHS(Offset) : Operation->setRHS(Offset);
    return Operation;
  }
  if (!Type->isIntegerType() || !Left->getType()->isIntegerType() ||
      Ctx.getIntWidth(Type) > 64)
    return Operation;

  const unsigned Width = Ctx.getIntWidth(Type);
  Operation->setLHS(exactly(S, Left));
  Operation->setRHS(exactly(S, Right));
  Operation->setType(Ctx.UnsignedInt128Ty);
  Expr *Checked =
      Type->isSignedIntegerType()
          ? fitting(S, Operation, llvm::minIntN(Width), llvm::maxIntN(Width))
          : fitting(S, Operation, 0, llvm::maxUIntN(Width));
  return S.ImpCastExprToType(Checked, Type, CK_IntegralCast).get();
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
  if (Name == "__hive_condition") {
    watchOverflows(S, Cast);
  } else if (Name != "__hive_count" && Name != "__hive_given_count") {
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
