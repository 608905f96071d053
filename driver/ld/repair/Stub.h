//===- Stub.h - Code that stands in for moved instructions ------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_STUB_H
#define HIVE_DRIVER_LD_REPAIR_STUB_H

#include "driver/ld/repair/Decoder.h"
#include <vector>

namespace hive::repair {

/// How the state at one instruction of a stub maps to the original code's.
struct UnwindRow {
  uint64_t Address = 0;
  /// Where the original code would be.
  uint64_t Original = 0;
  /// How far rsp is below the original's.
  unsigned Depth = 0;
  /// The borrowed registers, in the order they were pushed. rsp is at the last.
  llvm::SmallVector<Register, 2> Saved;
};

struct Stub {
  std::vector<uint8_t> Code;
  /// One for each instruction.
  std::vector<UnwindRow> Rows;
};

/// Returns code for \p Address, free of forbidden sequences, that does what
/// \p Moved do and then jumps to what follows them. The stub of a call must be
/// entered by a call, and the callee returns from that.
std::optional<Stub> buildStub(llvm::ArrayRef<const Instruction *> Moved,
                              uint64_t Address);

} // namespace hive::repair

#endif
