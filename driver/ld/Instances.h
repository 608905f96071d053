//===- Instances.h - Whether instances can be kept apart --------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INSTANCES_H
#define HIVE_DRIVER_LD_INSTANCES_H

#include "driver/ld/Survey.h"

namespace hive {

/// Nothing says which of their arguments are pointers, or to how much.
constexpr llvm::StringRef OpaqueCalls[] = {"ioctl", "mount", "prctl",
                                           "syscall"};

/// On x86-64: refuses code in a domain with instances that has no guards, and
/// is no trusted leaf.
llvm::Error checkGuarded(const Survey &Found);

/// Refuses placed assembly that names a variable of which instances have
/// copies.
llvm::Error checkAssemblyVariables(const Survey &Found);

/// On AArch64: each such domain needs a tag of its own, and one to hand round.
llvm::Error checkTagsForInstances(const Partition &Split);

/// The sections of \p D's undecided constants that lead to no variable of its.
std::vector<llvm::StringRef> findPublicConstants(const Survey &Found,
                                                 const Domain &D);

} // namespace hive

#endif
