//===- Escapes.h - The warning -Whive-escape --------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_ESCAPE_ESCAPES_H
#define HIVE_PLUGIN_ESCAPE_ESCAPES_H

#include "llvm-plugin/Resolve.h"

namespace hive::frontend {

/// Warns where a domain visibly hands a private pointer to another side.
void checkEscapes(clang::ASTContext &Ctx, const UseGraph &Graph,
                  const Decisions &Placed, const Options &Opts);

} // namespace hive::frontend

#endif
