//===- Check.h - Diagnose misuse --------------------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_CHECK_H
#define HIVE_PLUGIN_CHECK_H

#include "llvm-plugin/Resolve.h"

namespace hive::frontend {

/// Reports the mistakes that show within one translation unit.
void check(const clang::ASTContext &Ctx, const UseGraph &Graph,
           const Decisions &Placed, const Options &Opts);

} // namespace hive::frontend

#endif
