//===- Advice.h - The annotation that mends an escape -----------*- C++ -*-===//

#ifndef HIVE_PLUGIN_ESCAPE_ADVICE_H
#define HIVE_PLUGIN_ESCAPE_ADVICE_H

#include "llvm-plugin/escape/Origin.h"

namespace hive::frontend {

/// The parameter after the one at \p Index, if it looks like that one's size.
const clang::ParmVarDecl *countAfter(const clang::FunctionDecl &Function,
                                     unsigned Index);

/// Each of these adds a note to the last warning, with a fix-it if an
/// annotation can help.
void adviseOnArgument(const clang::FunctionDecl &Callee, unsigned Index,
                      const Origin &Object);
/// \p Index is that of an out-parameter, or none for the result.
void adviseOnResult(const clang::FunctionDecl &Entry,
                    std::optional<unsigned> Index, const Origin &Object);
void adviseByValue(const clang::ASTContext &Ctx, clang::SourceLocation Loc);
void adviseSharedCopy(const clang::ASTContext &Ctx, clang::SourceLocation Loc);

} // namespace hive::frontend

#endif
