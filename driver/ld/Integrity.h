//===- Integrity.h - The link's part in guarding code pointers --*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INTEGRITY_H
#define HIVE_DRIVER_LD_INTEGRITY_H

#include "driver/ld/Target.h"

namespace hive {

/// Whether domains may call any address in their own code. They must if one of
/// their objects has no marks. This warns if nobody chose that.
bool acceptsAnyTarget(const Job &Link, const Survey &Found);

/// The private functions whose address a file may take without saying so: those
/// that are named by assembly, or by a file with no domain.
std::vector<std::string> findTakenFunctions(const Survey &Found);

/// Puts the runtime of -fhive-host-integrity before \p Args, if that is in use.
llvm::Error addHostIntegrity(const Job &Link, const Target &Machine,
                             const Survey &Found, Arguments &Args);

} // namespace hive

#endif
