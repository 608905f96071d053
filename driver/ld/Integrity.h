//===- Integrity.h - The link's part in guarding code pointers --*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INTEGRITY_H
#define HIVE_DRIVER_LD_INTEGRITY_H

#include "driver/ld/Target.h"

namespace hive {

/// Whether domains may call any address in their own code. They must if one of
/// their objects has no marks. This warns if nobody chose that.
bool acceptsAnyTarget(const Job &Link, const Survey &Found);

/// The private functions that are named by a file with no part in their domain.
/// It cannot call them, so it takes their address, and has not said so.
std::vector<std::string> findTakenFunctions(const Survey &Found);

/// Puts the runtime of -fhive-host-integrity before \p Args, if that is in use.
llvm::Error addHostIntegrity(const Job &Link, const Target &Machine,
                             const Survey &Found, Arguments &Args);

} // namespace hive

#endif
