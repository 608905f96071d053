//===- Sandboxes.h - Whether a sandbox keeps to its list --------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SANDBOXES_H
#define HIVE_DRIVER_LD_SANDBOXES_H

#include "driver/ld/Target.h"
#include "driver/ld/copy/PrivateLibc.h"

namespace hive {

/// Refuses each way out of \p Sandbox that no HIVE_ALLOW names.
llvm::Error checkExits(const Survey &Found, const Domain &Sandbox,
                       const PrivateLibc &Libc);

/// Adds the symbols from which runtime/domain/permits.c knows the system calls
/// of each sandbox.
void definePermits(const Survey &Found, Arguments &Args);

} // namespace hive

#endif
