//===- InstanceVariables.h - A copy for each instance -----------*- C++ -*-===//

#ifndef HIVE_PASSES_INSTANCEVARIABLES_H
#define HIVE_PASSES_INSTANCEVARIABLES_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>

namespace llvm {
class GlobalValue;
class Value;
} // namespace llvm

namespace hive {

/// Whether GV is, or after the link may be, among Domain's variables.
bool mayBeInTemplate(const llvm::GlobalValue &GV, llvm::StringRef Domain);

/// Whether GV is a constant that only the link can make one of those.
bool isUndecided(const llvm::GlobalValue &GV);

/// If Address is the start of a variable, in the host or in the running
/// instance, that variable's size.
std::optional<uint64_t> getVariableSize(const llvm::Value &Address);

/// Whether the variable or local at Address may be the host's.
bool mayBePublic(const llvm::Value &Address);

} // namespace hive

#endif
