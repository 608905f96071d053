//===- Source.cpp - Adds C text to a parsed translation unit --------------===//

#include "llvm-plugin/boundary/Source.h"
#include "llvm-plugin/boundary/Counts.h"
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
  // `int v[n]` is only a pointer, but its spelling mentions a parameter.
  if (Type->isVariablyModifiedType())
    Type = Type.getCanonicalType();
  StringRef &Name = TypeNames[Type];
  if (Name.empty()) {
    TypedefDecl *Typedef = CI.getASTContext().buildImplicitTypedef(
        Type, ("__hive_type" + Twine(TypeNames.size())).str());
    CI.getSema().PushOnScopeChains(Typedef, parserOf(CI).getCurScope());
    Name = Typedef->getName();
  }
  return Name;
}

static void enterText(Preprocessor &PP, StringRef Text, SourceLocation Origin) {
  SourceManager &SM = PP.getSourceManager();
  const FileID File =
      SM.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text, "<boundary>"),
                      SrcMgr::C_User, 0, 0, Origin);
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
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  const bool WasQuiet = Diags.getIgnoreAllWarnings();
  Diags.setIgnoreAllWarnings(true);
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
  Diags.setIgnoreAllWarnings(WasQuiet);
}

} // namespace hive::frontend
