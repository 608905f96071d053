//===- Origin.cpp - Where a pointer comes from ----------------------------===//

#include "llvm-plugin/escape/Origin.h"
#include "llvm-plugin/Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace hive::frontend {

using Storage = Origin::Storage;

void forEachEvaluated(const Stmt *Root,
                      llvm::function_ref<void(const Stmt &)> Visit) {
  SmallVector<const Stmt *, 32> Pending{Root};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      continue;
    Visit(*S);
    const size_t First = Pending.size();
    if (const auto *Generic = dyn_cast<GenericSelectionExpr>(S))
      Pending.push_back(Generic->getResultExpr());
    else if (const auto *Choice = dyn_cast<ChooseExpr>(S))
      Pending.push_back(Choice->getChosenSubExpr());
    else
      llvm::append_range(Pending, S->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

const VarDecl *variableOf(const Expr &E) {
  const auto *Ref = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
}

/// All that one pointer may hold.
struct OriginFinder::Search {
  /// What is left to follow: a pointer, or an lvalue whose address is taken.
  SmallVector<const Expr *> Pending;
  llvm::SmallPtrSet<const VarDecl *, 4> Seen;
  SmallVector<Origin, 1> Found;
  bool MayBePublic = false;
  /// Whether a value is written above the use, so that it can come first.
  bool IsAssigned = true;
  SourceLocation Use;
};

OriginFinder::OriginFinder(const FunctionDecl &Definition,
                           const Decisions &Placed)
    : Definition(Definition), Placed(Placed),
      Domain(Placed.domainOf(Definition.getCanonicalDecl())) {}

/// Most functions have no boundary to check, so this waits until it is needed.
void OriginFinder::collectValues() {
  if (std::exchange(HasValues, true))
    return;
  auto MarkAliased = [&](const Expr &E) {
    if (const VarDecl *Var = variableOf(E))
      Variables[Var].IsAliased = true;
  };
  forEachEvaluated(Definition.getBody(), [&](const Stmt &S) {
    if (const auto *Decls = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Decls->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->hasInit())
          Variables[Var].Values.push_back(Var->getInit());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
      if (Binary->getOpcode() == BO_Assign)
        if (const VarDecl *Var = variableOf(*Binary->getLHS()))
          Variables[Var].Values.push_back(Binary->getRHS());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
      if (Unary->getOpcode() == UO_AddrOf)
        MarkAliased(*Unary->getSubExpr());
    } else if (const auto *Asm = dyn_cast<AsmStmt>(&S)) {
      for (const Expr *Output : Asm->outputs())
        MarkAliased(*Output);
    }
  });
}

bool OriginFinder::isUnchanged(const ParmVarDecl &Param) {
  collectValues();
  return !Variables.contains(&Param);
}

bool OriginFinder::isPrivate(const VarDecl &Var) const {
  if (const Decision *Decided = Placed.find(Var.getCanonicalDecl()))
    return Decided->Place.Domain == Domain;
  // These follow their function only when code is generated.
  return Var.isStaticLocal() && isWritable(Var);
}

void OriginFinder::followObject(const Expr &Object, Search &S) {
  const auto *Unary = dyn_cast<UnaryOperator>(&Object);
  if (const auto *Member = dyn_cast<MemberExpr>(&Object))
    S.Pending.push_back(Member->getBase());
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Object))
    S.Pending.push_back(Element->getBase());
  else if (Unary && Unary->getOpcode() == UO_Deref)
    S.Pending.push_back(Unary->getSubExpr());
  else if (isa<CompoundLiteralExpr>(Object))
    S.Found.push_back({Storage::Stack, nullptr, Object.getBeginLoc()});
  else if (const VarDecl *Var = variableOf(Object);
           Var && (Var->hasLocalStorage() || isPrivate(*Var)))
    S.Found.push_back(
        {Var->hasLocalStorage() ? Storage::Stack : Storage::Static, Var,
         Var->getLocation()});
  else
    S.MayBePublic = true;
}

void OriginFinder::followVariable(const VarDecl &Var, Search &S) {
  if (!S.Seen.insert(&Var).second)
    return;
  collectValues();
  const Variable &Info = Variables.lookup(&Var);
  if (!Var.hasLocalStorage() || isa<ParmVarDecl>(Var) || Info.IsAliased) {
    S.MayBePublic = true;
    return;
  }
  ASTContext &Ctx = Var.getASTContext();
  S.IsAssigned &= any_of(Info.Values, [&](const Expr *Value) {
    return !Value->isNullPointerConstant(Ctx, Expr::NPC_NeverValueDependent) &&
           Ctx.getSourceManager().isBeforeInTranslationUnit(
               Value->getBeginLoc(), S.Use);
  });
  llvm::append_range(S.Pending, reverse(Info.Values));
}

void OriginFinder::followCall(const CallExpr &Call, Search &S) {
  static constexpr StringRef Allocate[] = {
      "aligned_alloc", "calloc", "domain_malloc", "malloc",
      "memalign",      "strdup", "strndup",       "valloc"};
  static constexpr StringRef KeepFirstArgument[] = {
      "memchr", "memcpy",  "memmove", "memset", "realloc", "strcat",
      "strchr", "strncat", "strncpy", "strcpy", "strrchr", "strstr"};

  const FunctionDecl *Callee = Call.getDirectCallee();
  const Decision *Own =
      Callee ? Placed.find(Callee->getCanonicalDecl()) : nullptr;
  // A function that the program has placed is not libc's, whatever its name.
  // Fortified headers define some of libc's as helpers.
  StringRef Name;
  if (Callee && Callee->getIdentifier() && Callee->isExternallyVisible() &&
      (!Own || Own->Place.Kind == Role::Helper))
    Name = Callee->getName();
  Name.consume_front("__builtin_");

  if (is_contained(Allocate, Name))
    S.Found.push_back({Storage::Heap, Callee, Call.getBeginLoc()});
  else if (Name == "alloca")
    S.Found.push_back({Storage::Stack, Callee, Call.getBeginLoc()});
  else if (is_contained(KeepFirstArgument, Name) && Call.getNumArgs() != 0)
    S.Pending.push_back(Call.getArg(0));
  else
    S.MayBePublic = true;
}

/// The operand that \p E takes its pointer from, if there is just one.
static const Expr *sourceOf(const Expr &E) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return llvm::is_contained({CK_BitCast, CK_NoOp, CK_ArrayToPointerDecay},
                              Cast->getCastKind())
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->getOpcode() == UO_AddrOf ? Unary->getSubExpr() : nullptr;
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (!Binary || Binary->isCompoundAssignmentOp())
    return nullptr;
  return Binary->isAdditiveOp() && Binary->getLHS()->getType()->isPointerType()
             ? Binary->getLHS()
             : Binary->getRHS();
}

/// The variable that \p E reads, as in `p` or `p++`.
static const VarDecl *variableReadBy(const Expr &E) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->isIncrementDecrementOp() ? variableOf(*Unary->getSubExpr())
                                           : nullptr;
  const auto *Cast = dyn_cast<ImplicitCastExpr>(&E);
  return Cast && Cast->getCastKind() == CK_LValueToRValue ? variableOf(E)
                                                          : nullptr;
}

void OriginFinder::followPointer(const Expr &Pointer, Search &S) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Pointer);
      Cast && Cast->getCastKind() == CK_NullToPointer)
    return;
  if (const VarDecl *Var = variableReadBy(Pointer))
    followVariable(*Var, S);
  else if (const auto *Call = dyn_cast<CallExpr>(&Pointer))
    followCall(*Call, S);
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Pointer))
    S.Pending.append({Choice->getFalseExpr(), Choice->getTrueExpr()});
  else if (const Expr *Source = sourceOf(Pointer))
    S.Pending.push_back(Source);
  else
    S.MayBePublic = true;
}

std::optional<Origin> OriginFinder::find(const Expr &Pointer) {
  // Here either arm is enough: each one that is not dead gets out.
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Pointer.IgnoreParenImpCasts())) {
    if (bool Taken = false; Choice->getCond()->EvaluateAsBooleanCondition(
            Taken, Definition.getASTContext()))
      return find(Taken ? *Choice->getTrueExpr() : *Choice->getFalseExpr());
    std::optional<Origin> First = find(*Choice->getTrueExpr());
    return First ? First : find(*Choice->getFalseExpr());
  }

  Search S;
  S.Use = Pointer.getEndLoc();
  S.Pending.push_back(&Pointer);
  while (!S.Pending.empty() && !S.MayBePublic) {
    const Expr &E = *S.Pending.pop_back_val()->IgnoreParens();
    if (E.isLValue())
      followObject(E, S);
    else
      followPointer(E, S);
  }
  if (S.MayBePublic || !S.IsAssigned || S.Found.empty())
    return std::nullopt;
  // Advice that suits a variable suits a block too, but not the reverse.
  const Origin *Best =
      find_if(S.Found, [](const Origin &O) { return O.Kind != Storage::Heap; });
  return Best == S.Found.end() ? S.Found.front() : *Best;
}

} // namespace hive::frontend
