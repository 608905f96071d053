//===- UseGraph.cpp - Who mentions whom -----------------------------------===//

#include "llvm-plugin/UseGraph.h"
#include "llvm-plugin/Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace hive::frontend {

/// The canonical declaration, if \p D is a function or has static storage.
static DeclaratorDecl *asSymbol(Decl *D) {
  auto *Var = dyn_cast<VarDecl>(D);
  if (D->isInvalidDecl() ||
      !(isa<FunctionDecl>(D) || (Var && Var->hasGlobalStorage())))
    return nullptr;
  return cast<DeclaratorDecl>(D->getCanonicalDecl());
}

/// The object that the lvalue \p E is, or is a part of.
static const Expr *wholeObject(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !Member->isArrow())
    return wholeObject(Member->getBase());
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && (Op->getOpcode() == UO_Real || Op->getOpcode() == UO_Imag))
    return wholeObject(Op->getSubExpr());
  return E;
}

namespace {

class Collector final : public DynamicRecursiveASTVisitor {
public:
  Collector(ASTContext &Ctx, UseGraph &Graph) : Ctx(Ctx), Graph(Graph) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    DeclaratorDecl *Symbol = D ? asSymbol(D) : nullptr;
    if (!Symbol)
      return DynamicRecursiveASTVisitor::TraverseDecl(D);
    Graph.Symbols.insert(Symbol);
    auto *Var = dyn_cast<VarDecl>(D);
    llvm::SaveAndRestore InVariable(Variable, Var ? Symbol : nullptr);
    llvm::SaveAndRestore InUser(User, Var ? initialiserUser(*Var)
                                          : bodyUser(*cast<FunctionDecl>(D)));
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  // Clang marks the branches that these two discard as evaluated.
  bool TraverseGenericSelectionExpr(GenericSelectionExpr *E) override {
    return E->isResultDependent() || TraverseStmt(E->getResultExpr());
  }
  bool TraverseChooseExpr(ChooseExpr *E) override {
    return E->isConditionDependent() || TraverseStmt(E->getChosenSubExpr());
  }

  bool TraverseCallExpr(CallExpr *E) override {
    return E->isUnevaluatedBuiltinCall(Ctx) ||
           DynamicRecursiveASTVisitor::TraverseCallExpr(E);
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    if (E->isNonOdrUse() != NOUR_Unevaluated)
      addUse(E->getDecl(), E->getLocation());
    return true;
  }

  bool VisitVarDecl(VarDecl *Var) override {
    if (const auto *Cleanup = Var->getAttr<CleanupAttr>())
      addUse(Cleanup->getFunctionDecl(), Cleanup->getLocation());
    return true;
  }

  bool TraverseUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) override {
    // A literal that is only measured is never emitted.
    llvm::SaveAndRestore<DeclaratorDecl *> InOperand(Variable, nullptr);
    return DynamicRecursiveASTVisitor::TraverseUnaryExprOrTypeTraitExpr(E);
  }

  // An address comes from an array, which decays, or from '&'.
  bool VisitExpr(Expr *E) override {
    if (isa<CompoundLiteralExpr, MemberExpr>(E) && E->getType()->isArrayType())
      addLiteralHolding(*E);
    else if (const auto *Op = dyn_cast<UnaryOperator>(E);
             Op && Op->getOpcode() == UO_AddrOf)
      addLiteralHolding(*Op->getSubExpr());
    return true;
  }

private:
  static DeclaratorDecl *bodyUser(FunctionDecl &Function) {
    return Function.doesThisDeclarationHaveABody() ? Function.getCanonicalDecl()
                                                   : nullptr;
  }

  DeclaratorDecl *initialiserUser(VarDecl &Var) const {
    // In C++, even a constant's initialiser can be code.
    if (!isWritable(Var) && !Ctx.getLangOpts().CPlusPlus)
      return nullptr;
    // Left to itself, a static local goes wherever its function does.
    if (Var.isStaticLocal() && annotationsOf(Var).empty())
      return User;
    return Var.getCanonicalDecl();
  }

  void addUse(Decl *D, SourceLocation Loc) {
    DeclaratorDecl *Target = asSymbol(D);
    if (User && Target && Seen.insert({User, Target}).second)
      Graph.Uses.push_back({User, Target, Loc});
  }

  void addLiteralHolding(const Expr &Part) {
    const auto *Literal = dyn_cast<CompoundLiteralExpr>(wholeObject(&Part));
    if (Variable && Literal && !Literal->getType().isConstant(Ctx) &&
        SeenLiterals.insert(Literal).second)
      Graph.Literals.emplace_back(Variable, Literal->getBeginLoc());
  }

  ASTContext &Ctx;
  UseGraph &Graph;
  DeclaratorDecl *User = nullptr;
  DeclaratorDecl *Variable = nullptr;
  llvm::DenseSet<std::pair<Decl *, Decl *>> Seen;
  llvm::SmallPtrSet<const Expr *, 4> SeenLiterals;
};

} // namespace

static void resolveAliases(UseGraph &Graph) {
  llvm::StringMap<DeclaratorDecl *> ByName;
  for (DeclaratorDecl *D : Graph.Symbols) {
    if (!D->getIdentifier() || !D->hasLinkage())
      continue;
    const auto *Label = D->getMostRecentDecl()->getAttr<AsmLabelAttr>();
    if (DeclaratorDecl *Definition = definitionOf(*D))
      ByName[Label ? Label->getLabel() : D->getName()] = Definition;
  }

  for (DeclaratorDecl *D : Graph.Symbols) {
    DeclaratorDecl *Target = definitionOf(*D);
    // A cycle is an error that Clang reports later.
    llvm::SmallPtrSet<Decl *, 4> Visited;
    while (Target && Target->hasAttr<AliasAttr>() &&
           Visited.insert(Target).second)
      Target = ByName.lookup(Target->getAttr<AliasAttr>()->getAliasee());
    if (Target && !Visited.empty() && !Visited.contains(Target))
      Graph.Aliasees[D] = cast<DeclaratorDecl>(Target->getCanonicalDecl());
  }

  for (Use &U : Graph.Uses)
    if (DeclaratorDecl *Aliasee = Graph.Aliasees.lookup(U.Target))
      U.Target = Aliasee;
}

UseGraph UseGraph::build(ASTContext &Ctx) {
  UseGraph Graph;
  Collector(Ctx, Graph).TraverseAST(Ctx);
  resolveAliases(Graph);
  return Graph;
}

} // namespace hive::frontend
