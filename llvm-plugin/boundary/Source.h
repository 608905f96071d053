//===- Source.h - Adds C text to a parsed translation unit ------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_SOURCE_H
#define HIVE_PLUGIN_BOUNDARY_SOURCE_H

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace hive::frontend {

/// Parses text as if it followed the file, with no macro expanded. Clang then
/// checks the counts, and lowers the wrappers for the ABI, like any other C.
class Source {
public:
  explicit Source(clang::CompilerInstance &CI);

  /// A name for \p Type that the text can use.
  llvm::StringRef nameOf(clang::QualType Type);

  /// Adds definitions. Errors in them are shown as included from \p Origin.
  void append(llvm::StringRef Text, clang::SourceLocation Origin);

private:
  clang::CompilerInstance &CI;
  llvm::DenseMap<clang::QualType, llvm::StringRef> TypeNames;
};

} // namespace hive::frontend

#endif
