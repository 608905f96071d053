//===- Source.cpp - Adds C text to a parsed translation unit --------------===//

#include "llvm-plugin/boundary/Source.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"

using namespace clang;

namespace hive::frontend {

/// The parser outlives the file, and this is the only link to it.
static Parser &parserOf(CompilerInstance &CI) {
  return *static_cast<Parser *>(
      CI.getPreprocessor().getCodeCompletionHandler());
}

Source::Source(CompilerInstance &CI) : CI(CI) {}

StringRef Source::nameOf(QualType Type) {
  StringRef &Name = TypeNames[Type];
  if (Name.empty()) {
    TypedefDecl *Typedef = CI.getASTContext().buildImplicitTypedef(
        Type, ("__hive_type" + Twine(TypeNames.size())).str());
    CI.getSema().PushOnScopeChains(Typedef, parserOf(CI).getCurScope());
    Name = Typedef->getName();
  }
  return Name;
}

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

static void checkCounts(Sema &S, Stmt *Statement) {
  auto *Cast = dyn_cast<CStyleCastExpr>(Statement);
  const auto *Name = Cast ? Cast->getType()->getAs<TypedefType>() : nullptr;
  if (!Name || Name->getDecl()->getName() != "__hive_count") {
    for (Stmt *Child : Statement->children())
      if (Child)
        checkCounts(S, Child);
  } else if (Cast->getSubExpr()->getType()->isIntegerType()) {
    Cast->setSubExpr(widen(S, Cast->getSubExpr()));
    Cast->setCastKind(CK_IntegralCast);
  } else {
    error(S.Context, Cast->getExprLoc(), "a count must be an integer, not %0")
        << Cast->getSubExpr()->getType();
  }
}

static void enterText(Preprocessor &PP, StringRef Text, SourceLocation Origin) {
  SourceManager &SM = PP.getSourceManager();
  // As a system header, it raises none of the warnings that a user turns on.
  const FileID File =
      SM.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text, "<boundary>"),
                      SrcMgr::C_System, 0, 0, Origin);
  Lexer Raw(File, SM.getBufferOrFake(File), SM, PP.getLangOpts());
  std::vector<Token> Tokens;
  do {
    Token &Next = Tokens.emplace_back();
    Raw.LexFromRawLexer(Next);
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
  } while (Tokens.back().isNot(tok::eof));
  PP.EnterTokenStream(ArrayRef(Tokens).copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
}

void Source::append(StringRef Text, SourceLocation Origin) {
  Parser &P = parserOf(CI);
  Sema &S = CI.getSema();
  S.TUScope = P.getCurScope();
  enterText(CI.getPreprocessor(), Text, Origin);
  P.ConsumeAnyToken();
  while (P.getCurToken().isNot(tok::eof)) {
    Parser::DeclGroupPtrTy Group;
    auto State = Sema::ModuleImportState::NotACXX20Module;
    P.ParseTopLevelDecl(Group, State);
    if (!Group || CI.getDiagnostics().hasErrorOccurred())
      continue;
    for (const Decl *D : Group.get())
      if (Stmt *Body = D->getBody())
        checkCounts(S, Body);
    CI.getASTConsumer().HandleTopLevelDecl(Group.get());
  }
}

} // namespace hive::frontend
