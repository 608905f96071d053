//===- Origin.h - Where a pointer comes from --------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_ESCAPE_ORIGIN_H
#define HIVE_PLUGIN_ESCAPE_ORIGIN_H

#include "llvm-plugin/Resolve.h"
#include "clang/AST/Expr.h"

namespace hive::frontend {

/// A private object.
struct Origin {
  enum class Storage { Static, Stack, Heap };

  Storage Kind;
  /// The variable, or the function that allocates. Null for a compound literal.
  const clang::NamedDecl *Name;
  clang::SourceLocation Loc;
};

/// Calls \p Visit on \p Root and on all that is evaluated within it, parents
/// first.
void forEachEvaluated(const clang::Stmt *Root,
                      llvm::function_ref<void(const clang::Stmt &)> Visit);

/// The variable that \p E names, or null.
const clang::VarDecl *variableOf(const clang::Expr &E);

/// Follows pointers back through one function of a domain. It does not know the
/// order of execution, so it follows a variable only if every value that the
/// variable ever gets is private or null.
class OriginFinder {
public:
  OriginFinder(const clang::FunctionDecl &Definition, const Decisions &Placed);

  /// The private object that \p Pointer is seen to point into.
  std::optional<Origin> find(const clang::Expr &Pointer);

  /// Whether \p Param always holds what the caller passed.
  bool isUnchanged(const clang::ParmVarDecl &Param);

private:
  struct Variable {
    llvm::SmallVector<const clang::Expr *, 2> Values;
    bool IsAliased = false;
  };
  struct Search;

  void collectValues();
  void followPointer(const clang::Expr &Pointer, Search &S);
  void followObject(const clang::Expr &Object, Search &S);
  void followVariable(const clang::VarDecl &Var, Search &S);
  void followCall(const clang::CallExpr &Call, Search &S);
  bool isPrivate(const clang::VarDecl &Var) const;

  const clang::FunctionDecl &Definition;
  const Decisions &Placed;
  llvm::StringRef Domain;
  bool HasValues = false;
  llvm::DenseMap<const clang::VarDecl *, Variable> Variables;
};

} // namespace hive::frontend

#endif
