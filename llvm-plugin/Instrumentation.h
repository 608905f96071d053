//===- Instrumentation.h - Options that add code ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_INSTRUMENTATION_H
#define HIVE_PLUGIN_INSTRUMENTATION_H

#include <optional>
#include <string>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace hive::frontend {

/// Says why one of \p CI's options cannot work in any file, if one cannot.
std::optional<std::string> checkOptions(const clang::CompilerInstance &CI);

/// The same for a file that defines something in a domain.
std::optional<std::string>
checkOptionsForDomains(const clang::CompilerInstance &CI);

} // namespace hive::frontend

#endif
