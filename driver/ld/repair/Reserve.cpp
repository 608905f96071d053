//===- Reserve.cpp - Room for a party's stubs -----------------------------===//
//
// To an unwinder, a stub is a signal frame that has interrupted the original
// function at the moved instruction. That function's own tables then apply,
// with its cleanups, and need no change.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/repair/Reserve.h"
#include "format/hive_format.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace hive::repair {

static constexpr unsigned UnwindBytesPerCodeByte = 3;
/// Length, CIE, start, size, and an empty augmentation.
static constexpr unsigned FDEHeaderSize = 17;
static constexpr unsigned Slot = 8, DwarfRip = 16;

/// Claims IBT and SHSTK, or the program would lose them. Stubs are only entered
/// by direct branches, and leave calls and returns paired.
static constexpr StringLiteral Notes = R"(
  .section .note.GNU-stack, "", @progbits
  .section .note.gnu.property, "a", @note
  .balign 8
  .long 4, 16, 5
  .asciz "GNU"
  .long 0xc0000002, 4, 3, 0
)";

static constexpr char StubsTemplate[] = R"(
  .section .text{0}.repair, "axR", @progbits
  .globl {1}
  .hidden {1}
  .type {1}, @function
{1}:
  .cfi_startproc simple
  .cfi_signal_frame
  .rept {3} / 8
  .cfi_escape 0, 0, 0, 0, 0, 0, 0, 0
  .endr
  .fill {2}, 1, 0xcc
  .cfi_endproc
  .size {1}, {2}
)";

static std::string suffix(StringRef Domain) {
  return Domain.empty() ? "" : (HIVE_DOMAIN_INFIX + Domain).str();
}

static std::string symbolName(StringRef Domain) {
  return "__hive_repairs" + suffix(Domain);
}

std::string reserveAssembly(const ReserveSizes &Sizes) {
  std::string Text = Notes.str();
  for (const auto &[Domain, Size] : Sizes)
    Text += formatv(StubsTemplate, suffix(Domain), symbolName(Domain), Size,
                    Size * UnwindBytesPerCodeByte);
  return Text;
}

Reserve::Reserve(Image &Program, StringRef Domain) : Program(Program) {
  const Image::Symbol *Symbol = Program.findSymbol(symbolName(Domain));
  if (!Symbol)
    return;
  Code = *Symbol;
  LastRow.Address = Code.Start;
  if (const Image::Frame *Frame = Program.frameAt(Code.Start)) {
    Unwind = Frame->Entry;
    Unwind->Start += FDEHeaderSize;
  }
}

static void describeRow(raw_ostream &OS, const UnwindRow &Last,
                        const UnwindRow &Row) {
  auto Put = [&](uint8_t Opcode, std::initializer_list<uint64_t> Operands) {
    OS << Opcode;
    for (uint64_t Operand : Operands)
      encodeULEB128(Operand, OS);
  };
  // Rows are an instruction and a little padding apart.
  Put(dwarf::DW_CFA_advance_loc | (Row.Address - Last.Address), {});
  Put(dwarf::DW_CFA_def_cfa, {dwarfNumber(RSP), Row.Depth});

  int64_t Distance = Row.Original - Row.Address;
  Put(dwarf::DW_CFA_val_expression, {DwarfRip, 1 + getSLEB128Size(Distance)});
  Put(dwarf::DW_OP_breg0 + DwarfRip, {});
  encodeSLEB128(Distance, OS);

  for (Register R : Last.Saved)
    if (!is_contained(Row.Saved, R))
      Put(dwarf::DW_CFA_same_value, {dwarfNumber(R)});
  for (auto [Index, R] : enumerate(reverse(Row.Saved)))
    Put(dwarf::DW_CFA_offset | dwarfNumber(R), {Row.Depth / Slot - Index});
}

std::string Reserve::describe(const Stub &S) const {
  std::string Text;
  raw_string_ostream OS(Text);
  const UnwindRow *Last = &LastRow;
  for (const UnwindRow &Row : S.Rows)
    describeRow(OS, *std::exchange(Last, &Row), Row);
  return Text;
}

bool Reserve::hasRoom(const Stub &S) const {
  return S.Rows.front().Address + S.Code.size() <= Code.End &&
         (!Unwind || describe(S).size() <= Unwind->size());
}

void Reserve::commit(const Stub &S) {
  if (Unwind) {
    std::string Rows = describe(S);
    Program.write(Unwind->Start, arrayRefFromStringRef(Rows));
    Unwind->Start += Rows.size();
  }
  Code.Start = S.Rows.front().Address + S.Code.size();
  LastRow = S.Rows.back();
}

} // namespace hive::repair
