//===- Decoder.cpp - A64 through LLVM MC ----------------------------------===//
//
// The allow-list is a disassembler that has only the allowed extensions, so
// whatever a later architecture or LLVM adds is refused until it is named here.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm-c/Target.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::aarch64;

constexpr StringLiteral AllowedExtensions =
    // Integer and control flow.
    "+crc,+cssc,+flagm,+altnzcv,+hbc,+sb,"
    // Floating point and NEON.
    "+fp-armv8,+neon,+fullfp16,+fp16fml,+bf16,+i8mm,+dotprod,+rdm,+jsconv,"
    "+complxnum,+fptoint,"
    // Cryptography.
    "+aes,+sha2,+sha3,+sm4,"
    // Atomics.
    "+lse,+lor,+rcpc,+rcpc-immo";

static Disassembler createDisassembler(StringRef Features) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64Disassembler();
  return {"aarch64-unknown-linux", Features};
}

static std::array<uint8_t, InstructionSize> bytesOf(uint32_t Word) {
  std::array<uint8_t, InstructionSize> Bytes;
  support::endian::write32le(Bytes.data(), Word);
  return Bytes;
}

/// AArch64's DWARF numbers are the architecture's: 0 to 30, then 31 for sp.
static std::vector<RegisterSet> mapRegisters(const MCRegisterInfo &Registers) {
  std::vector<RegisterSet> Overlaps(Registers.getNumRegs());
  for (unsigned Number = 0; Number <= SP; ++Number) {
    std::optional<MCRegister> Register =
        Registers.getLLVMRegNum(Number, /*isEH=*/false);
    if (!Register)
      reportFatalInternalError("LLVM lacks an AArch64 general register");
    for (MCRegAliasIterator Alias(*Register, &Registers, /*IncludeSelf=*/true);
         Alias.isValid(); ++Alias)
      Overlaps[(*Alias).id()] |= only(Number);
  }
  return Overlaps;
}

Decoder::Decoder()
    : Allowed(createDisassembler(AllowedExtensions)),
      Everything(createDisassembler("+all")),
      Overlaps(mapRegisters(Allowed.registers())) {}

bool Decoder::isInstruction(uint32_t Word) const {
  MCInst Inst;
  return Everything.decode(bytesOf(Word), Inst).Size != 0;
}

std::optional<RegisterSet> Decoder::allowedWrites(uint32_t Word) const {
  MCInst Inst;
  if (!Allowed.decode(bytesOf(Word), Inst).IsDefined)
    return std::nullopt;
  const MCInstrDesc &Desc = Allowed.opcodes().get(Inst.getOpcode());
  RegisterSet Written = 0;
  for (unsigned I = 0; I != Desc.getNumDefs(); ++I) {
    if (I >= Inst.getNumOperands() || !Inst.getOperand(I).isReg())
      return std::nullopt;
    Written |= Overlaps[Inst.getOperand(I).getReg().id()];
  }
  for (MCPhysReg Register : Desc.implicit_defs())
    Written |= Overlaps[Register];
  return Written;
}

std::string Decoder::print(uint32_t Word, uint64_t Address) const {
  std::string Text = Everything.print(bytesOf(Word), Address);
  if (Text.empty())
    raw_string_ostream(Text) << ".inst " << format_hex(Word, 10);
  return Text;
}
