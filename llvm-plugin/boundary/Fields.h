//===- Fields.h - The members that HIVE_FIELD names -------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_FIELDS_H
#define HIVE_PLUGIN_BOUNDARY_FIELDS_H

#include "llvm-plugin/boundary/Interface.h"

namespace hive::frontend {

struct Field {
  /// Such as "a.b".
  llvm::StringRef Name;
  clang::QualType Type;
  /// The bytes of the structure that it lies in.
  uint64_t Start = 0, End = 0;
  std::optional<Rule> Low, High;
  bool MayBeNull = false;
};

/// Resolves \p S's Fields, and reports those that cannot be written back.
llvm::SmallVector<Field, 0> fieldsOf(clang::ASTContext &Ctx, const Slot &S);

} // namespace hive::frontend

#endif
