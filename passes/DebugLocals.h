//===- DebugLocals.h - Tells a debugger where a local has moved -*- C++ -*-===//

#ifndef HIVE_PASSES_DEBUGLOCALS_H
#define HIVE_PASSES_DEBUGLOCALS_H

#include "llvm/IR/Instructions.h"

namespace hive {

/// Describes the variables in Local as being at Base + Offset instead.
void moveDebugInfo(llvm::AllocaInst &Local, llvm::Instruction &Base,
                   uint64_t Offset);

} // namespace hive

#endif
