//===- Gates.cpp - The checks that follow a gate's change of keys ---------===//

#include "Gates.h"

#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::x86;

constexpr uint8_t CheckedXrstor[] = {
    0x0f, 0xae, 0x6c, 0x24, 0x48, // xrstor 0x48(%rsp)
    0xa9, 0x00, 0x02, 0x00, 0x00, // test $0x200, %eax
    0x75, 0x01, 0xc3, 0xcc};      // jnz 1f; ret; 1: int3

/// From a wrpkru to the end of its check.
constexpr unsigned MaxCheckInstructions = 32;
constexpr uint8_t Int3 = 0xcc, NotEqual = 5;

namespace {
struct ConditionalJump {
  uint8_t Condition;
  int32_t Offset;
};
} // namespace

static std::optional<ConditionalJump> asJump(ArrayRef<uint8_t> Bytes) {
  if (Bytes.size() == 2 && Bytes[0] >> 4 == 7)
    return {{uint8_t(Bytes[0] & 15), SignExtend32<8>(Bytes[1])}};
  if (Bytes.size() == 6 && Bytes[0] == 0x0f && Bytes[1] >> 4 == 8)
    return {{uint8_t(Bytes[1] & 15),
             int32_t(support::endian::read32le(&Bytes[2]))}};
  return std::nullopt;
}

/// "test %eax, %eax", "cmp $imm32, %eax" or "cmp MEMORY, %eax".
static bool comparesEax(ArrayRef<uint8_t> Bytes) {
  if (Bytes.equals({0x85, 0xc0}) || Bytes[0] == 0x3d)
    return true;
  // Only those REX prefixes that extend the base or the index.
  if (Bytes[0] >> 2 == 0x40 >> 2)
    Bytes = Bytes.drop_front();
  return Bytes.size() >= 2 && Bytes[0] == 0x3b && Bytes[1] >> 6 != 3 &&
         (Bytes[1] >> 3 & 7) == 0;
}

/// Accepts a comparison of eax and then a "jne" to a trap. Until then, the code
/// may only compute in other registers and branch to traps.
static bool checksRights(uint64_t At, Range Trusted, const CodeRun &Run,
                         const Decoder &MC) {
  bool HasCompared = false;
  for (unsigned I = 0; I != MaxCheckInstructions; ++I) {
    ArrayRef<uint8_t> Bytes = Run.from(At).take_front(Trusted.End - At);
    Bytes = Bytes.take_front(MC.size(Bytes));
    if (Bytes.empty())
      return false;
    At += Bytes.size();
    if (std::optional<ConditionalJump> Jump = asJump(Bytes)) {
      uint64_t Target = At + Jump->Offset;
      if (!Trusted.contains(Target) || Run.from(Target).front() != Int3)
        return false;
      if (HasCompared && Jump->Condition == NotEqual)
        return true;
    } else if (!MC.computesWithoutRax(Bytes)) {
      return false;
    }
    HasCompared = comparesEax(Bytes);
  }
  return false;
}

bool x86::isChecked(const Sequence &S, Range Trusted, const CodeRun &Run,
                    const Decoder &MC) {
  if (S.What == Sequence::Wrpkru)
    return checksRights(S.End, Trusted, Run, MC);
  return Run.from(S.Start).take_front(sizeof CheckedXrstor) ==
         ArrayRef(CheckedXrstor);
}
