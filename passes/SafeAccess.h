//===- SafeAccess.h - Objects that no access can overrun --------*- C++ -*-===//

#ifndef HIVE_PASSES_SAFEACCESS_H
#define HIVE_PASSES_SAFEACCESS_H

#include <cstdint>

namespace llvm {
class DataLayout;
class Value;
} // namespace llvm

namespace hive {

/// Whether Object's address serves only for accesses at constant offsets within
/// its Size bytes. Such an object is no more exposed than a spilled register.
bool isOnlyAccessedInBounds(const llvm::Value &Object, uint64_t Size,
                            const llvm::DataLayout &DL);

} // namespace hive

#endif
