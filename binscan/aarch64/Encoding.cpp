//===- Encoding.cpp - The fields of A64 instructions ----------------------===//

#include "Encoding.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace hive::scan::aarch64 {

namespace {
struct AccessClass {
  Pattern Matches;
  Access Result;
};

struct BranchClass {
  Pattern Matches;
  unsigned Low, Width;
};
} // namespace

/// The first match counts.
constexpr AccessClass AccessClasses[] = {
    // prfm and prfum: literal, unsigned offset, unscaled, register.
    {{0xff000000, 0xd8000000}, {Access::Prefetch, false}},
    {{0xffc00000, 0xf9800000}, {Access::Prefetch, false}},
    {{0xffe00c00, 0xf8800000}, {Access::Prefetch, false}},
    {{0xffe00c00, 0xf8a00800}, {Access::Prefetch, false}},
    // One register: unsigned offset; unscaled or unprivileged; pre or post.
    {{0x3b000000, 0x39000000}, {Access::Immediate}},
    {{0x3b200400, 0x38000000}, {Access::Immediate}},
    {{0x3b200400, 0x38000400}, {Access::ImmediateWriteback}},
    // One register, with an index.
    {{0x3b3fec00, 0x383f6800}, {Access::ZeroIndex}},
    {{0x3b20fc00, 0x38206800}, {Access::PlainIndex}},
    {{0x3b206c00, 0x38204800}, {Access::WordIndex}},
    {{0x3b200c00, 0x38200800}, {Access::OtherIndex}},
    // Pairs.
    {{0x3a800000, 0x28000000}, {Access::Immediate}},
    {{0x3a800000, 0x28800000}, {Access::ImmediateWriteback}},
    {{0x3b000000, 0x18000000}, {Access::Literal}},
    // Atomic operations; ldapur and stlur.
    {{0x3b200c00, 0x38200000}, {Access::Immediate}},
    {{0x3f200c00, 0x19000000}, {Access::Immediate}},
    // Exclusive, ordered and compare-and-swap. A store-exclusive that fails
    // need not fault.
    {{0x3f000000, 0x08000000}, {Access::Immediate, false}},
    // NEON structures.
    {{0xbe9f0000, 0x0c000000}, {Access::Immediate}},
    {{0xbe9f0000, 0x0c9f0000}, {Access::ImmediateWriteback}},
    {{0xbe800000, 0x0c800000}, {Access::RegisterWriteback}},
};

constexpr BranchClass BranchClasses[] = {
    {{0x7c000000, 0x14000000}, 0, 26}, // b, bl
    {{0xff000000, 0x54000000}, 5, 19}, // b.cond, bc.cond
    {{0x7e000000, 0x34000000}, 5, 19}, // cbz, cbnz
    {{0x7e000000, 0x36000000}, 5, 14}, // tbz, tbnz
    {{0x7e000000, 0x74000000}, 5, 9},  // cb<cond>
};

static uint64_t wordOffset(uint32_t Word, unsigned Low, unsigned Width) {
  return SignExtend64(field(Word, Low, Width), Width) * InstructionSize;
}

std::optional<Access> decodeAccess(uint32_t Word) {
  for (const AccessClass &Class : AccessClasses)
    if (Class.Matches(Word))
      return Class.Result;
  return std::nullopt;
}

bool onlyLoads(uint32_t Word) {
  constexpr Pattern IsAtomic{0x3b200c00, 0x38200000};
  constexpr Pattern IsLdapr{0x3ffffc00, 0x38bfc000};
  constexpr Pattern IsCompareAndSwap{0x3fa00000, 0x08a00000};
  constexpr Pattern IsCompareAndSwapPair{0xbfa00000, 0x08200000};
  constexpr Pattern IsOneGeneralRegister{0x1e000000, 0x18000000};
  if (IsAtomic(Word))
    return IsLdapr(Word);
  if (IsCompareAndSwap(Word) || IsCompareAndSwapPair(Word))
    return false;
  // Those have signed loads too. In every other class one bit says "load".
  return field(Word, 22, IsOneGeneralRegister(Word) ? 2 : 1) != 0;
}

uint64_t literalAddress(uint32_t Word, uint64_t Address) {
  return Address + wordOffset(Word, 5, 19);
}

uint64_t literalSize(uint32_t Word) {
  unsigned Opcode = field(Word, 30, 2);
  bool IsLdrsw = Opcode == 2 && !field(Word, 26, 1);
  return IsLdrsw ? 4 : uint64_t(4) << Opcode;
}

uint64_t adrpResult(uint32_t Word, uint64_t Address) {
  constexpr int64_t Unit = 4096;
  int64_t Pages =
      SignExtend64<21>(field(Word, 5, 19) << 2 | field(Word, 29, 2));
  return alignDown(Address, Unit) + Pages * Unit;
}

uint64_t addImmediate(uint32_t Word) {
  return uint64_t(field(Word, 10, 12)) << (12 * field(Word, 22, 1));
}

std::optional<uint64_t> branchTarget(uint32_t Word, uint64_t Address) {
  for (const BranchClass &Class : BranchClasses)
    if (Class.Matches(Word))
      return Address + wordOffset(Word, Class.Low, Class.Width);
  return std::nullopt;
}

} // namespace hive::scan::aarch64
