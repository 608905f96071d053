//===- Function.h - A function's instructions and branches ------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_FUNCTION_H
#define HIVE_DRIVER_LD_REPAIR_FUNCTION_H

#include "driver/ld/repair/Decoder.h"
#include "driver/ld/repair/References.h"
#include <map>
#include <set>

namespace hive::repair {

/// Adjacent instructions, which a stub can stand in for.
using Window = llvm::SmallVector<const Instruction *, 4>;

class Function {
public:
  Function(const Image &Program, const References &Named, const Decoder &D,
           const Extent &Range);

  /// Returns the instruction with a byte at \p Address. There is none if that
  /// byte may be data, or is run in more than one way.
  const Instruction *instructionAt(uint64_t Address) const;

  /// Returns the windows that hold \p I and have room for a jump. Control
  /// enters each only at its start.
  std::vector<Window> windowsAround(const Instruction &I) const;

  const Extent Range;

private:
  bool follow(uint64_t Start);
  bool followGaps();
  void addShortBranchesFromOutside();
  bool canJoin(const Instruction *First, const Instruction *Second) const;

  const Image &Program;
  const References &Named;
  const Decoder &D;

  std::map<uint64_t, Instruction> Instructions;
  /// How many instructions each byte is part of.
  std::vector<uint8_t> Coverage;
  std::set<uint64_t> Targets;
  bool TakesOwnAddress = false, JumpsIndirectly = false;
  bool KnowsAllTargets = false;
};

} // namespace hive::repair

#endif
