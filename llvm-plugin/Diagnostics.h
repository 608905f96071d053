//===- Diagnostics.h - Errors and notes -------------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_DIAGNOSTICS_H
#define HIVE_PLUGIN_DIAGNOSTICS_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Diagnostic.h"

namespace hive::frontend {

template <unsigned N>
clang::DiagnosticBuilder error(const clang::ASTContext &Ctx,
                               clang::SourceLocation Loc,
                               const char (&Format)[N]) {
  clang::DiagnosticsEngine &Diags = Ctx.getDiagnostics();
  return Diags.Report(
      Loc, Diags.getCustomDiagID(clang::DiagnosticsEngine::Error, Format));
}

template <unsigned N>
clang::DiagnosticBuilder note(const clang::ASTContext &Ctx,
                              clang::SourceLocation Loc,
                              const char (&Format)[N]) {
  clang::DiagnosticsEngine &Diags = Ctx.getDiagnostics();
  return Diags.Report(
      Loc, Diags.getCustomDiagID(clang::DiagnosticsEngine::Note, Format));
}

} // namespace hive::frontend

#endif
