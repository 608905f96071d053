//===- InstanceVariables.h - A copy for each instance -----------*- C++ -*-===//

#ifndef HIVE_PASSES_INSTANCEVARIABLES_H
#define HIVE_PASSES_INSTANCEVARIABLES_H

#include <cstdint>
#include <optional>

namespace llvm {
class Value;
} // namespace llvm

namespace hive {

/// If Address is the start of a variable, in the host or in the running
/// instance, that variable's size.
std::optional<uint64_t> getVariableSize(const llvm::Value &Address);

} // namespace hive

#endif
