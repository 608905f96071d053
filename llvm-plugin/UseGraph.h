//===- UseGraph.h - Who mentions whom ---------------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_USEGRAPH_H
#define HIVE_PLUGIN_USEGRAPH_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"
#include <vector>

namespace hive::frontend {

/// The first evaluated mention of Target in the body or initialiser of User.
struct Use {
  clang::DeclaratorDecl *User;
  clang::DeclaratorDecl *Target;
  clang::SourceLocation Loc;
};

/// The functions and static-storage variables of a translation unit, as
/// canonical declarations, and the uses between them, all in source order.
/// It comes from the AST, so dead code counts at every optimisation level.
struct UseGraph {
  llvm::SetVector<clang::DeclaratorDecl *> Symbols;

  /// A use of an alias counts as one of its aliasee. The initialiser of a
  /// constant has no uses: a public table may list private addresses.
  std::vector<Use> Uses;

  /// From each alias to the symbol that it finally names.
  llvm::DenseMap<const clang::DeclaratorDecl *, clang::DeclaratorDecl *>
      Aliasees;

  /// The writable compound literals that a variable's initialiser points to.
  std::vector<std::pair<clang::DeclaratorDecl *, clang::SourceLocation>>
      Literals;

  static UseGraph build(clang::ASTContext &Ctx);
};

} // namespace hive::frontend

#endif
