//===- Writer.h - The text of a boundary wrapper ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_WRITER_H
#define HIVE_PLUGIN_BOUNDARY_WRITER_H

#include "llvm-plugin/boundary/WrapperText.h"

namespace hive::frontend {

/// A function of the domain that has \p I's type, and applies its annotations
/// around one call. The adapters of its callbacks come before it.
std::string writeWrapper(const Interface &I, const WrapperNames &Names,
                         Source &Types);

} // namespace hive::frontend

#endif
