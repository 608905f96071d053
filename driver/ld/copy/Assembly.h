//===- Assembly.h - Places assembly in a domain -----------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_ASSEMBLY_H
#define HIVE_DRIVER_LD_COPY_ASSEMBLY_H

#include "driver/ld/LinkCommand.h"
#include "driver/ld/Survey.h"

namespace hive {

/// The domain that an object was assembled for, or "".
llvm::StringRef findAssemblyMark(const Inventory &Contents);

/// Has \p Command link each such object as a part of its domain. Returns
/// whether there was any.
llvm::Expected<bool> placeAssembly(const Workspace &Work, const Survey &Found,
                                   LinkCommand &Command);

/// Refuses to merge such an object with others, by -r: only a whole object can
/// be placed.
llvm::Error checkNoAssembly(const Survey &Found);

} // namespace hive

#endif
