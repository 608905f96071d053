//===- Pragma.cpp - '#pragma hive' ----------------------------------------===//
//
//   #pragma hive domain(D)
//   #pragma hive entry(GLOB, ...)
//   #pragma hive end
//
// The handler exists only while Clang parses, so -E prints these lines as they
// are. Clang expands no macros in them then, and so nor does the handler.
//
// Each directive is kept in the AST, as a comment that generates no code, which
// is how a precompiled header passes it on.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Pragma.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/Placement.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace hive::frontend {

static constexpr StringRef CommentPrefix = "hive ";

/// Reads "(A, B)" up to the end of the line. A glob is a run of tokens, between
/// which clang-format puts spaces. Two words in a row lack a comma.
static std::optional<SmallVector<std::string>> lexArguments(Preprocessor &PP,
                                                            Token &Tok) {
  if (Tok.isNot(tok::l_paren))
    return std::nullopt;
  SmallVector<std::string> Arguments(1);
  bool AfterWord = false;
  for (PP.LexUnexpandedToken(Tok); Tok.isNot(tok::r_paren);
       PP.LexUnexpandedToken(Tok)) {
    const bool IsWord =
        Tok.getIdentifierInfo() || Tok.is(tok::numeric_constant);
    if (Tok.isOneOf(tok::eod, tok::string_literal) || (IsWord && AfterWord))
      return std::nullopt;
    AfterWord = IsWord;
    if (Tok.is(tok::comma))
      Arguments.emplace_back();
    else
      Arguments.back() += PP.getSpelling(Tok);
  }
  PP.LexUnexpandedToken(Tok);
  if (Tok.isNot(tok::eod) || is_contained(Arguments, ""))
    return std::nullopt;
  return Arguments;
}

Pragmas &Pragmas::install(CompilerInstance &CI, Options &Opts) {
  auto *Handler = new Pragmas(CI, Opts);
  CI.getPreprocessor().AddPragmaHandler(Handler);
  return *Handler;
}

void Pragmas::HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                           Token &) {
  // The macro HIVE_DISABLE would be lost in preprocessing, unlike the option.
  if (Opts.Disabled)
    return;
  readPrecompiled();

  const SourceLocation Loc = Introducer.Loc;
  Token Tok;
  PP.LexUnexpandedToken(Tok);
  const StringRef Verb =
      Tok.is(tok::identifier) ? Tok.getIdentifierInfo()->getName() : "";
  if (!Verb.empty())
    PP.LexUnexpandedToken(Tok);

  StringRef Usage = "'domain(NAME)', 'entry(GLOB, ...)' or 'end'";
  std::optional<SmallVector<std::string>> Arguments;
  if (Verb == "domain") {
    Usage = "'domain(NAME)'";
    Arguments = lexArguments(PP, Tok);
    if (Arguments && Arguments->size() != 1)
      Arguments.reset();
  } else if (Verb == "entry") {
    Usage = "'entry(GLOB, ...)'";
    Arguments = lexArguments(PP, Tok);
  } else if (Verb == "end" && Tok.is(tok::eod)) {
    Arguments.emplace(1);
  }
  if (!Arguments) {
    error(CI.getASTContext(), Loc, "expected %0 after '#pragma hive'") << Usage;
    return;
  }

  Unchecked.push_back(Loc);
  for (StringRef Argument : *Arguments)
    record(Loc, Verb, Argument);
}

void Pragmas::record(SourceLocation Loc, StringRef Verb, StringRef Argument) {
  ASTContext &Ctx = CI.getASTContext();
  TranslationUnitDecl *Unit = Ctx.getTranslationUnitDecl();
  auto *Directive = PragmaCommentDecl::Create(
      Ctx, Unit, Loc, PCK_User, (CommentPrefix + Verb + " " + Argument).str());
  Directive->setImplicit();
  Unit->addDecl(Directive);
  apply(*Directive);
}

/// Clang lets such a macro into a file whose own command line lacks it.
static bool wasPrecompiledDisabled(Preprocessor &PP) {
  const MacroInfo *Macro =
      PP.getMacroInfo(PP.getIdentifierInfo("HIVE_DISABLE"));
  const SourceManager &SM = PP.getSourceManager();
  return Macro && SM.isLoadedSourceLocation(Macro->getDefinitionLoc()) &&
         SM.isWrittenInCommandLineFile(Macro->getDefinitionLoc());
}

void Pragmas::readPrecompiled() {
  const ASTContext &Ctx = CI.getASTContext();
  if (std::exchange(HasReadPrecompiled, true) || Opts.Disabled ||
      !Ctx.getExternalSource())
    return;
  if (wasPrecompiledDisabled(CI.getPreprocessor()))
    error(Ctx, SourceLocation(),
          "the precompiled header was built with -DHIVE_DISABLE, so nothing "
          "would be protected; build it again");
  for (const Decl *D : Ctx.getTranslationUnitDecl()->decls())
    if (const auto *Directive = dyn_cast<PragmaCommentDecl>(D);
        Directive && Directive->isImplicit() &&
        Directive->getArg().starts_with(CommentPrefix))
      apply(*Directive);
}

Region *Pragmas::openRegion() {
  return Opts.Regions.empty() || Opts.Regions.back().End.isValid()
             ? nullptr
             : &Opts.Regions.back();
}

void Pragmas::apply(const PragmaCommentDecl &Directive) {
  const SourceLocation Loc = Directive.getLocation();
  auto [Verb, Argument] =
      Directive.getArg().drop_front(CommentPrefix.size()).split(' ');
  if (Verb == "domain")
    beginRegion(Loc, Argument);
  else if (Verb == "entry")
    addEntry(Loc, Argument);
  else if (Region *Open = openRegion())
    Open->End = Loc;
  else
    error(CI.getASTContext(), Loc,
          "'#pragma hive end' has no '#pragma hive domain' to end");
}

void Pragmas::beginRegion(SourceLocation Loc, StringRef Name) {
  const ASTContext &Ctx = CI.getASTContext();
  if (Region *Open = openRegion()) {
    error(Ctx, Loc, "regions cannot nest; add '#pragma hive end' first");
    note(Ctx, Open->Begin, "the region of domain '%0' begins here")
        << Open->Domain;
    Open->End = Loc;
  }
  if (Ctx.getLangOpts().CPlusPlus)
    error(Ctx, Loc, "'#pragma hive domain' cannot be used with C++");

  // Even a faulty region is opened, so that its other pragmas make sense.
  Region &New = Opts.Regions.emplace_back();
  New.Begin = Loc;
  if (llvm::Error E =
          normalizeDomainName(Name, Opts.PrivateCopy).moveInto(New.Domain))
    error(Ctx, Loc, "%0") << toString(std::move(E));
  if (New.Domain == Opts.Outside.Domain)
    New.Entries = Opts.Outside.Entries;
}

void Pragmas::addEntry(SourceLocation Loc, StringRef Glob) {
  const ASTContext &Ctx = CI.getASTContext();
  Region *Open = openRegion();
  if (!Open && Opts.Outside.Domain.empty()) {
    error(Ctx, Loc,
          "'#pragma hive entry' needs '#pragma hive domain' before it, or "
          "-fhive-domain=");
    return;
  }
  llvm::Expected<EntryPattern> Pattern = EntryPattern::create(Glob, Loc);
  if (Pattern)
    (Open ? *Open : Opts.Outside).Entries.push_back(std::move(*Pattern));
  else
    error(Ctx, Loc, "invalid pattern '%0': %1")
        << Glob << toString(Pattern.takeError());
}

void Pragmas::rejectInside(const Decl &D) {
  const SourceManager &SM = CI.getSourceManager();
  if (Unchecked.empty() || D.getSourceRange().isInvalid())
    return;
  // The parser looks ahead, so some may belong to the next declaration.
  erase_if(Unchecked, [&](SourceLocation Loc) {
    if (SM.isBeforeInTranslationUnit(D.getEndLoc(), Loc))
      return false;
    if (SM.isBeforeInTranslationUnit(D.getBeginLoc(), Loc))
      error(D.getASTContext(), Loc,
            "'#pragma hive' must be at file scope, between declarations");
    return true;
  });
}

} // namespace hive::frontend
