//===- Libraries.h - Binds domains to their libraries -----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_LIBRARIES_H
#define HIVE_DRIVER_LD_COPY_LIBRARIES_H

#include "driver/ld/Target.h"

namespace hive {

/// Carries out each -fhive-link=: adds the copies to the command, and has the
/// domains' references go to them.
llvm::Error linkLibraries(const Job &Link, const Target &Machine,
                          const Survey &Found);

} // namespace hive

#endif
