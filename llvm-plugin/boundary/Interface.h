//===- Interface.h - A function as a boundary sees it -----------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_INTERFACE_H
#define HIVE_PLUGIN_BOUNDARY_INTERFACE_H

#include "llvm-plugin/boundary/Rules.h"
#include <memory>

namespace hive::frontend {

struct Interface;

/// A parameter or a result.
struct Slot {
  clang::QualType Type;
  std::optional<Rule> Annotation;
  /// What a sandbox may change of the structure that this points to, if not
  /// all of it.
  llvm::SmallVector<Rule, 0> Fields;
  /// Set if Type points to a function that needs a wrapper.
  std::unique_ptr<Interface> Callback;

  bool has(Rule::Kind What) const {
    return Annotation && Annotation->What == What;
  }
  bool isCopied() const { return Annotation && Annotation->isCopy(); }
  /// Whether an entry's copy of what this points to goes back to its caller.
  bool isOutput() const {
    return Annotation ? has(Rule::Out) || has(Rule::InOut) : !!handleBehind();
  }
  const clang::RecordDecl *handle() const { return handleTypeOf(Type); }
  /// The type of the handles that this points to.
  const clang::RecordDecl *handleBehind() const {
    return Type->isPointerType() ? handleTypeOf(Type->getPointeeType())
                                 : nullptr;
  }
};

/// A function's type, with the annotations of all its declarations.
struct Interface {
  /// Entries are called into a domain; host functions and callbacks, out of it;
  /// and trusted leaves, within it.
  enum Direction { Inward, Outward, Within };

  Direction Way;
  const clang::FunctionProtoType *Type;
  Slot Result;
  llvm::SmallVector<Slot, 0> Params;
  std::optional<Rule> OnFault;
  llvm::SmallVector<Rule, 0> Ensures;

  /// \p Names are the function and its aliases. Null if it has no prototype.
  static std::unique_ptr<Interface>
  of(llvm::ArrayRef<const clang::FunctionDecl *> Names, Direction Way);

  bool needsWrapper() const;

  /// Says what no wrapper could do, blaming \p Loc if no annotation is at
  /// fault.
  void check(const clang::ASTContext &Ctx, clang::SourceLocation Loc) const;
};

/// The indices of the parameters that \p R's text names.
llvm::SmallVector<unsigned> parametersIn(const Rule &R);

} // namespace hive::frontend

#endif
