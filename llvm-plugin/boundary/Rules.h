//===- Rules.h - Boundary annotations in the AST ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_RULES_H
#define HIVE_PLUGIN_BOUNDARY_RULES_H

#include "clang/AST/Decl.h"
#include <optional>

namespace hive::frontend {

/// One annotation of <hive/boundary.h>.
struct Rule {
  enum Kind {
    In,
    Out,
    InOut,
    InStrings,
    Shared,
    Borrowed,
    Owned,
    Handle,
    Closes,
    Wraps,
    Leaf,
    OnFault,
    Ensures,
    Field,
    FieldWithin,
    FieldWithinOrNull
  };

  Kind What;
  /// The macro's argument.
  llvm::StringRef Text;
  clang::SourceLocation Loc;
  /// The parameters under the names that Text knows them by.
  llvm::ArrayRef<clang::ParmVarDecl *> Scope;

  bool isCopy() const { return What <= InStrings; }
  bool isResult() const { return What == Borrowed || What == Owned; }
  /// Text is then "name", or "name; low; high".
  bool isField() const { return What >= Field; }
  llvm::StringRef macroName() const;
};

/// What \p D itself is annotated with, as opposed to an earlier declaration.
llvm::SmallVector<Rule, 1> rulesOn(const clang::Decl &D);

/// Whether any declaration of \p D is HIVE_TRUSTED_LEAF.
bool isTrustedLeaf(const clang::Decl &D);

bool isDataPointer(clang::QualType Type);

/// The HIVE_HANDLE type that \p Pointer points to, if any.
const clang::RecordDecl *handleTypeOf(clang::QualType Pointer);

} // namespace hive::frontend

#endif
