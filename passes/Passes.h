//===- Passes.h - The IR passes ---------------------------------*- C++ -*-===//

#ifndef HIVE_PASSES_PASSES_H
#define HIVE_PASSES_PASSES_H

namespace llvm {
class Module;
} // namespace llvm

namespace hive {

#define HIVE_PASS(NAME, FUNCTION) void FUNCTION(llvm::Module &M);
#include "passes/Passes.def"

} // namespace hive

#endif
