//===- Arguments.h - Marks what a crossing needs to know --------*- C++ -*-===//

#ifndef HIVE_PLUGIN_ARGUMENTS_H
#define HIVE_PLUGIN_ARGUMENTS_H

#include "llvm-plugin/Options.h"
#include "clang/AST/Decl.h"

namespace hive::frontend {

/// Adds the markers of passes/Markers.h, if \p Definition may end up in a
/// domain. This has to happen before code is generated for it.
void markArguments(const clang::FunctionDecl &Definition, const Options &Opts);

} // namespace hive::frontend

#endif
