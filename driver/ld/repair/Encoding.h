//===- Encoding.h - The fields of an x86-64 instruction ---------*- C++ -*-===//
//
// A repair changes one field and must keep every other byte, which a round trip
// through MCInst does not promise.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_REPAIR_ENCODING_H
#define HIVE_DRIVER_LD_REPAIR_ENCODING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace hive::repair {

using Bytes = llvm::SmallVector<uint8_t, 16>;

/// A general register, by its number in encodings.
enum Register : uint8_t {
  // clang-format off
  RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15
  // clang-format on
};

inline unsigned dwarfNumber(Register R) {
  static constexpr uint8_t Numbers[] = {0, 2, 1, 3, 7, 6, 4, 5};
  return R < R8 ? Numbers[R] : unsigned(R);
}

enum RexBits : uint8_t { RexB = 1, RexX = 2, RexR = 4, RexW = 8, RexOn = 0x40 };

constexpr uint8_t OperandSizePrefix = 0x66, AddressSizePrefix = 0x67;
constexpr uint8_t Nop = 0x90, Int3 = 0xcc, CallRel32 = 0xe8, JumpRel32 = 0xe9;
constexpr unsigned BranchSize = 5;

/// A displacement or an immediate, which may be absent.
struct Field {
  unsigned Size = 0;
  int64_t Value = 0;
};

/// ModRM, and SIB, whose parts are the scale, the index and the base.
struct OperandByte {
  uint8_t Mod, Reg, RM;
};

struct Encoding {
  Bytes Prefixes;
  /// Zero if absent.
  uint8_t Rex = 0;
  /// With its escape bytes, or its VEX, XOP or EVEX prefix.
  Bytes Opcode;
  std::optional<OperandByte> ModRM, SIB;
  Field Displacement;
  /// Also a branch's offset, and the address in "movabs".
  Field Immediate;

  /// Splits one whole instruction. Returns nothing for APX's new forms.
  static std::optional<Encoding> parse(llvm::ArrayRef<uint8_t> Instruction);
  Bytes bytes() const;

  /// The opcode if it is one byte, and otherwise its first escape.
  uint8_t firstOpcode() const { return Opcode.front(); }
  bool hasMemoryOperand() const { return ModRM && ModRM->Mod != 3; }
  bool isRipRelative() const {
    return ModRM && ModRM->Mod == 0 && ModRM->RM == RBP;
  }
  /// Whether a base, if there were one, would be among r8 to r15.
  bool hasHighBase() const;
  std::optional<Register> base() const;
  /// \p R must agree with hasHighBase, and be no rsp, rbp, r12 or r13.
  void setBase(Register R);
};

/// The number of legacy prefixes that \p Code starts with.
size_t countPrefixes(llvm::ArrayRef<uint8_t> Code);

/// A call or a jump, as \p Opcode says, to be placed at \p From.
Bytes encodeBranch(uint8_t Opcode, uint64_t From, uint64_t To);

} // namespace hive::repair

#endif
