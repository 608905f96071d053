//===- Attributes.h - Annotations in the AST --------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_ATTRIBUTES_H
#define HIVE_PLUGIN_ATTRIBUTES_H

#include "llvm-plugin/Placement.h"
#include "clang/AST/Decl.h"

namespace clang {
class ParsedAttr;
} // namespace clang

namespace hive::frontend {

struct Annotation {
  Placement Place;
  /// The declaration that it is written on.
  const clang::DeclaratorDecl *On;
  clang::SourceLocation Loc;
};

/// The annotations on all declarations of \p D, in source order.
llvm::SmallVector<Annotation, 1> annotationsOf(const clang::DeclaratorDecl &D);

/// The definition of a function or variable, even a tentative one, or null.
clang::DeclaratorDecl *definitionOf(clang::DeclaratorDecl &D);

bool isWritable(const clang::VarDecl &Var);

/// The writable static locals of \p Definition that have no annotation.
llvm::SmallVector<clang::VarDecl *>
unplacedStaticLocals(const clang::FunctionDecl &Definition);

/// Gives those static locals to \p Domain, or to the host if it is empty. This
/// has to happen before code is generated for \p Definition.
void placeStaticLocals(const clang::FunctionDecl &Definition,
                       llvm::StringRef Domain);

/// The domain that \p A's first argument names. Reports a bad one at \p Loc.
std::optional<std::string> parseDomain(const clang::ASTContext &Ctx,
                                       const clang::ParsedAttr &A,
                                       clang::SourceLocation Loc);

} // namespace hive::frontend

#endif
