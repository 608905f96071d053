//===- Encoding.cpp - The fields of an x86-64 instruction -----------------===//

#include "driver/ld/repair/Encoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace hive::repair {

enum : uint8_t {
  Escape = 0x0f,
  Evex = 0x62,
  Xop = 0x8f,
  Vex3 = 0xc4,
  Vex2 = 0xc5,
  Rex2 = 0xd5
};

size_t countPrefixes(ArrayRef<uint8_t> Code) {
  auto IsPrefix = [](uint8_t Byte) {
    return is_contained(
        {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67, 0xf0, 0xf2, 0xf3},
        Byte);
  };
  return Code.take_while(IsPrefix).size();
}

static size_t opcodeSize(ArrayRef<uint8_t> Code) {
  uint8_t Second = Code.size() > 1 ? Code[1] : 0;
  switch (Code.front()) {
  case Escape:
    return Second == 0x38 || Second == 0x3a ? 3 : 2;
  case Vex2:
    return 3;
  case Vex3:
    return 4;
  case Xop: // Or pop.
    return (Second & 0x18) ? 4 : 1;
  case Evex:
    return 5;
  default:
    return 1;
  }
}

static bool takesModRM(ArrayRef<uint8_t> Opcode) {
  // A row for each high digit of the opcode, and a bit for each low one.
  static constexpr uint16_t Plain[] = {
      0x0f0f, 0x0f0f, 0x0f0f, 0x0f0f, 0x0000, 0x0000, 0x0a08, 0x0000,
      0xffff, 0x0000, 0x0000, 0x0000, 0x00c3, 0xff0f, 0x0000, 0xc0c0};
  static constexpr uint16_t Escaped[] = {
      0xa00f, 0xffff, 0xff0f, 0x0000, 0xffff, 0xffff, 0xffff, 0xff7f,
      0x0000, 0xffff, 0xf8f8, 0xffff, 0x00ff, 0xffff, 0xffff, 0xffff};
  uint8_t Last = Opcode.back();
  if (Opcode.size() <= 2)
    return (Opcode.size() == 1 ? Plain : Escaped)[Last >> 4] >> (Last & 15) & 1;
  bool IsVzero = Last == 0x77 && (Opcode[0] == Vex2 ||
                                  (Opcode[0] == Vex3 && (Opcode[1] & 31) == 1));
  return !IsVzero;
}

static OperandByte splitByte(uint8_t Byte) {
  return {uint8_t(Byte >> 6), uint8_t(Byte >> 3 & 7), uint8_t(Byte & 7)};
}

static Field readField(ArrayRef<uint8_t> Code) {
  uint64_t Value = 0;
  for (uint8_t Byte : reverse(Code))
    Value = Value << 8 | Byte;
  return {unsigned(Code.size()), SignExtend64(Value, 8 * Code.size())};
}

std::optional<Encoding> Encoding::parse(ArrayRef<uint8_t> Code) {
  bool Truncated = false;
  auto Take = [&](size_t Size) {
    Truncated |= Size > Code.size();
    Bytes Taken(Code.take_front(Size));
    Code = Code.drop_front(Taken.size());
    Taken.resize(Size);
    return Taken;
  };
  auto StartsWithRex = [&] {
    return !Code.empty() && (Code.front() & 0xf0) == RexOn;
  };

  Encoding E;
  E.Prefixes = Take(countPrefixes(Code));
  if (StartsWithRex())
    E.Rex = Take(1)[0];
  if (Code.empty() || Code.front() == Rex2 || StartsWithRex() ||
      countPrefixes(Code))
    return std::nullopt;
  E.Opcode = Take(opcodeSize(Code));
  if (E.firstOpcode() == Evex && (E.Opcode[1] & 8)) // A base above r15.
    return std::nullopt;

  if (takesModRM(E.Opcode))
    E.ModRM = splitByte(Take(1)[0]);
  if (E.hasMemoryOperand()) {
    if (E.ModRM->RM == RSP)
      E.SIB = splitByte(Take(1)[0]);
    if (E.ModRM->Mod != 0 || !E.base())
      E.Displacement = readField(Take(E.ModRM->Mod == 1 ? 1 : 4));
  }
  if (Truncated || Code.size() > sizeof(int64_t))
    return std::nullopt;
  E.Immediate = readField(Code);
  return E;
}

Bytes Encoding::bytes() const {
  Bytes Code = Prefixes;
  if (Rex)
    Code.push_back(Rex);
  Code.append(Opcode);
  for (const std::optional<OperandByte> &Byte : {ModRM, SIB})
    if (Byte)
      Code.push_back(Byte->Mod << 6 | Byte->Reg << 3 | Byte->RM);
  for (Field F : {Displacement, Immediate})
    for (unsigned I = 0; I != F.Size; ++I)
      Code.push_back(uint64_t(F.Value) >> 8 * I);
  return Code;
}

bool Encoding::hasHighBase() const {
  // VEX's long form, XOP and EVEX hold REX.B inverted.
  return Opcode.size() >= 4 ? !(Opcode[1] & 0x20) : (Rex & RexB) != 0;
}

std::optional<Register> Encoding::base() const {
  if (!hasMemoryOperand())
    return std::nullopt;
  uint8_t Low = SIB ? SIB->RM : ModRM->RM;
  if (ModRM->Mod == 0 && Low == RBP)
    return std::nullopt;
  return Register(hasHighBase() ? Low + R8 : Low);
}

void Encoding::setBase(Register R) {
  if (!base())
    ModRM->Mod = 2;
  (SIB ? SIB : ModRM)->RM = R & 7;
}

Bytes encodeBranch(uint8_t Opcode, uint64_t From, uint64_t To) {
  Encoding E;
  E.Opcode = {Opcode};
  E.Immediate = {4, int64_t(To - From - BranchSize)};
  return E.bytes();
}

} // namespace hive::repair
