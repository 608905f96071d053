//===- Region.h - Where unannotated definitions go --------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_REGION_H
#define HIVE_PLUGIN_REGION_H

#include "clang/AST/Decl.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace hive::frontend {

/// A pattern of -fhive-entry= or '#pragma hive entry'.
struct EntryPattern {
  llvm::GlobPattern Glob;
  /// Only a plain name matches a static function.
  bool IsPlainName;
  /// Invalid for the command line.
  clang::SourceLocation Loc;

  /// The result refers to \p Text, which must outlive it.
  static llvm::Expected<EntryPattern> create(llvm::StringRef Text,
                                             clang::SourceLocation Loc = {});
};

/// A stretch of the translation unit that '#pragma hive domain' opens, or
/// everything else, which the command line describes.
struct Region {
  /// Empty for the host.
  std::string Domain;
  std::vector<EntryPattern> Entries;
  /// The pragmas, where there are any.
  clang::SourceLocation Begin, End;

  bool isPragma() const { return Begin.isValid(); }

  /// The first pattern that makes \p Function an entry, or null.
  const EntryPattern *findEntry(const clang::FunctionDecl &Function) const;
};

} // namespace hive::frontend

#endif
