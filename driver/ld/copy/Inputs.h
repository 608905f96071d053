//===- Inputs.h - Places what the compiler could not ------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_INPUTS_H
#define HIVE_DRIVER_LD_COPY_INPUTS_H

#include "driver/ld/Target.h"

namespace hive {

/// Turns assembly and private libraries into ordinary objects of their domains.
/// Changes the command to link those, and \p Found to match.
llvm::Error placeInputs(const Job &Link, const Target &Machine, Survey &Found);

} // namespace hive

#endif
