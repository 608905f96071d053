//===- Counts.h - Makes the counts in a wrapper safe ------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_COUNTS_H
#define HIVE_PLUGIN_BOUNDARY_COUNTS_H

namespace clang {
class Sema;
class Stmt;
} // namespace clang

namespace hive::frontend {

/// Finds the casts to __hive_count and __hive_given_count in \p Statement, and
/// checks their arithmetic for overflow. The second kind also may not read from
/// wherever the caller points.
void checkCounts(clang::Sema &S, clang::Stmt *Statement);

} // namespace hive::frontend

#endif
