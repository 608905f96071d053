//===- References.cpp - Which addresses in code are mentioned -------------===//

#include "driver/ld/repair/References.h"
#include "driver/ld/repair/Encoding.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace hive::repair {

References::References(const Image &Program) {
  for (const Image::Section &S : Program.Sections)
    if (S.IsCode) {
      Code.Start = Code.size() ? std::min(Code.Start, S.Start) : S.Start;
      Code.End = std::max(Code.End, S.End);
    }
  Any.resize(Code.size());
  Operands.resize(Code.size());

  for (const Image::Symbol &S : Program.Symbols)
    add(S.Start);
  for (const Image::Section &S : Program.Sections) {
    if (S.IsCode)
      addRelative(Program, S);
    addAbsolute(Program, S);
  }
}

void References::add(uint64_t Address) {
  if (Code.contains(Address))
    Any.set(Address - Code.Start);
}

void References::addRelative(const Image &Program, const Image::Section &S) {
  constexpr uint8_t Lea = 0x8d;
  ArrayRef<uint8_t> Data = Program.original(S.Start);
  for (size_t I = 1; I + 4 <= Data.size(); ++I) {
    uint8_t Last = Data[I - 1], Before = I > 1 ? Data[I - 2] : 0;
    uint64_t Target = S.Start + I + 4 + int32_t(read32le(&Data[I]));
    bool IsConditional = Before == 0x0f && (Last & 0xf0) == 0x80;
    bool IsXbegin = Before == 0xc7 && Last == 0xf8;
    bool IsOperand = (Last & 0xc7) == 0x05;
    if (Last == CallRel32 || Last == JumpRel32 || IsConditional || IsXbegin)
      add(Target);
    if (IsOperand && Before == Lea) {
      add(Target);
      addJumpTable(Program, Target);
    }
    // 05 also ends the opcode of "add $imm32, %eax", where a small constant
    // would seem to name a nearby address. So only loads and lea count.
    bool IsLoad = Before == Lea || Before == 0x8a || Before == 0x8b ||
                  Before == 0x6f || Before == 0x10 || Before == 0x28;
    if (IsOperand && IsLoad && Code.contains(Target))
      Operands.set(Target - Code.Start);
  }
}

/// A position-independent table holds offsets from its own start. Its end is
/// unknown, so it goes on for as long as they lead to code.
void References::addJumpTable(const Image &Program, uint64_t Table) {
  for (ArrayRef<uint8_t> Data = Program.original(Table); Data.size() >= 4;
       Data = Data.drop_front(4)) {
    uint64_t Target = Table + int32_t(read32le(Data.data()));
    if (!Code.contains(Target))
      return;
    add(Target);
  }
}

/// In a position-independent program, a pointer is an aligned addend, in a
/// relocation or in its place.
void References::addAbsolute(const Image &Program, const Image::Section &S) {
  ArrayRef<uint8_t> Data = Program.original(S.Start);
  if (Program.HasFixedAddress)
    for (size_t I = 0; I + 4 <= Data.size(); ++I)
      add(read32le(&Data[I]));
  for (size_t I = -S.Start % 8; !S.IsCode && I + 8 <= Data.size(); I += 8)
    add(read64le(&Data[I]));
}

bool References::mayNameInterior(const Extent &F) const {
  return Operands.find_first_in(F.Start + 1 - Code.Start, F.End - Code.Start) >=
         0;
}

} // namespace hive::repair
