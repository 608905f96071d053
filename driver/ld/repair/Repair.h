//===- Repair.h - Removes accidental wrpkru and the like --------*- C++ -*-===//
//
// On x86-64, the bytes of an instruction that the scanner forbids can arise by
// chance inside other instructions. This step rewrites those, as described in
// docs/scanner.md. Nothing trusts it: the scanner runs on its result.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_REPAIR_REPAIR_H
#define HIVE_DRIVER_LD_REPAIR_REPAIR_H

#include "driver/ld/Workspace.h"

namespace hive {

/// Repairs the program that lld has written to \p Path when given \p Args. It
/// may run lld again, with further arguments. What cannot be repaired is
/// explained on stderr, and left for the scanner to reject. \p Verbose lists
/// the repairs there too.
llvm::Error repairProgram(llvm::StringRef Path, const Arguments &Args,
                          const Workspace &Work, bool Verbose);

} // namespace hive

#endif
