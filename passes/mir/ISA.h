//===- ISA.h - AArch64 opcodes and registers, by name -----------*- C++ -*-===//
//
// LLVM does not install the AArch64 back end's headers, so its enumerations
// are recovered from the names in its tables.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_MIR_ISA_H
#define HIVE_PASSES_MIR_ISA_H

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/Register.h"

#include <array>
#include <vector>

namespace llvm {
class TargetSubtargetInfo;
} // namespace llvm

namespace hive {

/// A set of x0 to x30, with one bit for each.
using RegSet = uint32_t;

class ISA {
public:
  static constexpr unsigned NumGPRs = 31;

  /// Every AArch64 subtarget shares the same tables.
  static const ISA &get(const llvm::TargetSubtargetInfo &STI);

  /// Zero if there is no such instruction.
  unsigned findOpcode(const llvm::Twine &Name) const;
  /// For a name that must exist.
  unsigned opcode(const llvm::Twine &Name) const;

  /// The general-purpose registers that R is part of, or is made of.
  RegSet overlaps(llvm::Register R) const { return Overlaps[R.id()]; }

  std::array<llvm::Register, NumGPRs> X, W;
  llvm::Register SP, XZR, WZR, LR;
  /// The roles that docs/masks.md gives to x18, x14, and x15 and x13.
  llvm::Register Tag, Offset;
  std::array<llvm::Register, 2> Address;

private:
  explicit ISA(const llvm::TargetSubtargetInfo &STI);

  llvm::StringMap<unsigned> Opcodes;
  std::vector<RegSet> Overlaps;
};

} // namespace hive

#endif
