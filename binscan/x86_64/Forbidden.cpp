//===- Forbidden.cpp - Bytes that could change rights ---------------------===//

#include "Forbidden.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::x86;

constexpr uint8_t Escape = 0x0f, Rex2 = 0xd5, Rex2Escape = 0x80, Rep = 0xf3;

StringRef Sequence::mnemonic() const {
  constexpr StringLiteral Names[] = {"wrpkru", "xrstor", "wrfsbase",
                                     "wrgsbase"};
  return Names[What];
}

static std::optional<Sequence::Kind> classify(uint8_t Opcode, uint8_t ModRM) {
  if (Opcode == 0x01 && ModRM == 0xef)
    return Sequence::Wrpkru;
  if (Opcode != 0xae)
    return std::nullopt;
  bool IsRegister = ModRM >> 6 == 3;
  unsigned Extension = ModRM >> 3 & 7;
  if (!IsRegister && Extension == 5)
    return Sequence::Xrstor;
  if (IsRegister && Extension == 2)
    return Sequence::Wrfsbase;
  if (IsRegister && Extension == 3)
    return Sequence::Wrgsbase;
  return std::nullopt;
}

/// Processors differ on which of two conflicting prefixes wins, so none is
/// taken to cancel the F3.
static bool isOtherPrefix(uint8_t Byte) {
  bool IsRex = Byte >> 4 == 4;
  return IsRex || is_contained({0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67,
                                0xf0, 0xf2},
                               Byte);
}

/// The nearest F3 that is a prefix of the instruction in [Start, End).
static std::optional<size_t> findRep(ArrayRef<uint8_t> Bytes, size_t Start,
                                     size_t End) {
  while (Start != 0 && End - Start < MaxSequenceSize) {
    if (Bytes[--Start] == Rep)
      return Start;
    if (!isOtherPrefix(Bytes[Start]))
      break;
  }
  return std::nullopt;
}

void x86::forEachForbidden(ArrayRef<uint8_t> Bytes, uint64_t Address,
                           function_ref<void(const Sequence &)> Visit) {
  for (size_t At = 0; At + 3 <= Bytes.size(); ++At) {
    bool IsRex2 = Bytes[At] == Rex2 && (Bytes[At + 1] & Rex2Escape);
    size_t End = At + (IsRex2 ? 4 : 3);
    if ((Bytes[At] != Escape && !IsRex2) || End > Bytes.size())
      continue;
    std::optional<Sequence::Kind> What =
        classify(Bytes[End - 2], Bytes[End - 1]);
    if (!What)
      continue;
    bool NeedsRep = *What == Sequence::Wrfsbase || *What == Sequence::Wrgsbase;
    if (std::optional<size_t> Start = NeedsRep ? findRep(Bytes, At, End) : At)
      Visit({*What, Address + *Start, Address + End});
  }
}

std::vector<Sequence> x86::findForbidden(ArrayRef<uint8_t> Bytes,
                                         uint64_t Address) {
  std::vector<Sequence> Found;
  forEachForbidden(Bytes, Address,
                   [&](const Sequence &S) { Found.push_back(S); });
  return Found;
}
