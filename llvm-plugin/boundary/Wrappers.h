//===- Wrappers.h - Applies boundary annotations ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_WRAPPERS_H
#define HIVE_PLUGIN_BOUNDARY_WRAPPERS_H

#include "llvm-plugin/DomainFlags.h"
#include "llvm-plugin/Resolve.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace hive::frontend {

/// Defines a wrapper for each entry and trusted leaf of this file that needs
/// one, and in each of its domains for each such host function. Returns whether
/// there were any.
bool addWrappers(clang::CompilerInstance &CI, const UseGraph &Graph,
                 const Decisions &Placed, const DomainFlags &Flags);

} // namespace hive::frontend

#endif
