//===- Emit.h - Hand the decisions to the passes ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_EMIT_H
#define HIVE_PLUGIN_EMIT_H

#include "llvm-plugin/DomainFlags.h"
#include "llvm-plugin/Resolve.h"

namespace hive::frontend {

/// Prepares the helpers, whose code Clang generates only at the end of the
/// translation unit.
void prepareHelpers(const UseGraph &Graph, const Decisions &Placed,
                    bool Optimizing);

/// Synthesises the variable that passes/Annotations.h describes.
clang::VarDecl *createTable(clang::ASTContext &Ctx, const UseGraph &Graph,
                            const Decisions &Placed, const DomainFlags &Flags,
                            const Options &Opts);

} // namespace hive::frontend

#endif
