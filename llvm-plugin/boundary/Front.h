//===- Front.h - The host's part of an entry's annotations ------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_FRONT_H
#define HIVE_PLUGIN_BOUNDARY_FRONT_H

#include "llvm-plugin/boundary/WrapperText.h"

namespace hive::frontend {

/// Whether an entry needs a front. Says what none could do, blaming \p Loc if
/// no annotation is at fault.
bool needsFront(const clang::ASTContext &Ctx, const Interface &I,
                bool IsSandbox, clang::SourceLocation Loc);

/// A function of the host's that has \p I's type. It calls the entry, handles a
/// fault, and checks and commits a sandbox's outputs.
std::string writeFront(clang::ASTContext &Ctx, const Interface &I,
                       const WrapperNames &Names, Source &Types);

} // namespace hive::frontend

#endif
