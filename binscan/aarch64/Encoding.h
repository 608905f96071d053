//===- Encoding.h - The fields of A64 instructions --------------*- C++ -*-===//
//
// MC says whether a word is an instruction and which registers it writes. It
// does not say how an address is formed, and its mayLoad and mayStore flags
// have gaps, so that comes from the architecture's encoding classes.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_AARCH64_ENCODING_H
#define HIVE_BINSCAN_AARCH64_ENCODING_H

#include <cstdint>
#include <optional>

namespace hive::scan::aarch64 {

constexpr uint64_t InstructionSize = 4;

/// Register numbers. SP shares its encoding with the zero register.
enum : unsigned { X13 = 13, X14 = 14, X15 = 15, X18 = 18, X30 = 30, SP = 31 };

/// A bit for each register number.
using RegisterSet = uint32_t;
constexpr RegisterSet only(unsigned Register) { return 1u << Register; }

constexpr uint32_t field(uint32_t Word, unsigned Low, unsigned Width) {
  return (Word >> Low) & ((1u << Width) - 1);
}
constexpr unsigned rd(uint32_t Word) { return field(Word, 0, 5); }
constexpr unsigned rn(uint32_t Word) { return field(Word, 5, 5); }
constexpr unsigned rm(uint32_t Word) { return field(Word, 16, 5); }

struct Pattern {
  uint32_t Mask, Value;
  constexpr bool operator()(uint32_t Word) const {
    return (Word & Mask) == Value;
  }
};

/// The top-level groups.
constexpr Pattern IsSME{0x9e000000, 0x80000000};
constexpr Pattern IsSVE{0x1e000000, 0x04000000};
constexpr Pattern IsLoadOrStore{0x0a000000, 0x08000000};
/// Exceptions, hints, barriers, system registers and system instructions.
constexpr Pattern IsSystem{0xfe000000, 0xd4000000};
constexpr Pattern IsIndirectBranch{0xfe000000, 0xd6000000};

struct Access {
  enum Form {
    Prefetch,
    Literal,
    Immediate,          ///< [base], [base, #imm]
    ImmediateWriteback, ///< [base, #imm]!, [base], #imm
    RegisterWriteback,  ///< [base], xM
    ZeroIndex,          ///< [base, xzr, lsl #s]
    PlainIndex,         ///< [base, xM]
    WordIndex,          ///< [base, wM, uxtw/sxtw #s]
    OtherIndex,         ///< [base, xM, lsl/sxtx #s]
  } Kind;
  /// Whether it is sure to fault on an unmapped address.
  bool AlwaysTouches = true;
};

/// The addressing form of a load or store, whose base is rn() and whose index
/// is rm(). There is none for a class that the scanner does not know.
std::optional<Access> decodeAccess(uint32_t Word);

/// Whether an access that decodeAccess knows is certain to write no memory.
bool onlyLoads(uint32_t Word);

uint64_t literalAddress(uint32_t Word, uint64_t Address);
uint64_t literalSize(uint32_t Word);
uint64_t adrpResult(uint32_t Word, uint64_t Address);
/// The immediate of an add or a sub, after its shift.
uint64_t addImmediate(uint32_t Word);

/// The target of a direct branch or call, conditional or not.
std::optional<uint64_t> branchTarget(uint32_t Word, uint64_t Address);

} // namespace hive::scan::aarch64

#endif
