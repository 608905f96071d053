//===- Pragma.h - '#pragma hive' --------------------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_PRAGMA_H
#define HIVE_PLUGIN_PRAGMA_H

#include "llvm-plugin/Options.h"
#include "clang/Lex/Pragma.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace hive::frontend {

/// Adds the regions of '#pragma hive' to the options, as they are parsed.
class Pragmas final : public clang::PragmaHandler {
public:
  /// The preprocessor owns the result. \p Opts must outlive the parse.
  static Pragmas &install(clang::CompilerInstance &CI, Options &Opts);

  /// Applies the pragmas of a precompiled header, the first time.
  void readPrecompiled();

  /// Reports pragmas inside \p D, the latest declaration at file scope.
  void rejectInside(const clang::Decl &D);

private:
  Pragmas(clang::CompilerInstance &CI, Options &Opts)
      : PragmaHandler("hive"), CI(CI), Opts(Opts) {}

  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer Introducer,
                    clang::Token &) override;
  void record(clang::SourceLocation Loc, llvm::StringRef Verb,
              llvm::StringRef Argument);
  void apply(const clang::PragmaCommentDecl &Directive);
  void beginRegion(clang::SourceLocation Loc, llvm::StringRef Name);
  void addEntry(clang::SourceLocation Loc, llvm::StringRef Glob);
  Region *openRegion();

  clang::CompilerInstance &CI;
  Options &Opts;
  bool HasReadPrecompiled = false;
  /// The pragmas that are not yet known to lie between declarations.
  llvm::SmallVector<clang::SourceLocation> Unchecked;
};

} // namespace hive::frontend

#endif
