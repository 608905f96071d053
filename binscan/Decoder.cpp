//===- Decoder.cpp - A64 through LLVM MC ----------------------------------===//
//
// The allow-list is a disassembler that has only the allowed extensions, so
// whatever a later architecture or LLVM adds is refused until it is named here.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm-c/Target.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace hive::scan;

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

namespace {
struct Disassembler {
  Disassembler(const Target &T, const Triple &TT, StringRef Features,
               const MCAsmInfo &Syntax, const MCRegisterInfo &Registers)
      : Subtarget(T.createMCSubtargetInfo(TT, "generic", Features)),
        Context(TT, &Syntax, &Registers, Subtarget.get()),
        Impl(T.createMCDisassembler(*Subtarget, Context)) {}

  MCDisassembler::DecodeStatus decode(uint32_t Word, MCInst &Inst) const {
    uint8_t Bytes[InstructionSize];
    support::endian::write32le(Bytes, Word);
    uint64_t Size;
    return Impl->getInstruction(Inst, Size, Bytes, 0, nulls());
  }

  std::unique_ptr<MCSubtargetInfo> Subtarget;
  MCContext Context;
  std::unique_ptr<MCDisassembler> Impl;
};
} // namespace

/// For each MC register, the general registers that it overlaps. AArch64's
/// DWARF numbers are the architecture's: 0 to 30, then 31 for sp.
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

struct Decoder::State {
  State(const Target &T, const Triple &TT)
      : Registers(T.createMCRegInfo(TT)),
        Syntax(T.createMCAsmInfo(*Registers, TT, Options)),
        Opcodes(T.createMCInstrInfo()),
        Printer(T.createMCInstPrinter(TT, 0, *Syntax, *Opcodes, *Registers)),
        Allowed(T, TT, AllowedExtensions, *Syntax, *Registers),
        Everything(T, TT, "+all", *Syntax, *Registers),
        Overlaps(mapRegisters(*Registers)) {
    Printer->setPrintBranchImmAsAddress(true);
  }

  MCTargetOptions Options;
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCInstrInfo> Opcodes;
  std::unique_ptr<MCInstPrinter> Printer;
  Disassembler Allowed, Everything;
  std::vector<RegisterSet> Overlaps;
};

Decoder::Decoder(std::unique_ptr<State> MC) : MC(std::move(MC)) {}
Decoder::Decoder(Decoder &&) = default;
Decoder::~Decoder() = default;

Expected<Decoder> Decoder::create() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64Disassembler();
  Triple TT("aarch64-unknown-linux");
  std::string Why;
  const Target *T = TargetRegistry::lookupTarget(TT, Why);
  if (!T)
    return createStringError(Why);
  return Decoder(std::make_unique<State>(*T, TT));
}

bool Decoder::isInstruction(uint32_t Word) const {
  MCInst Inst;
  return MC->Everything.decode(Word, Inst) != MCDisassembler::Fail;
}

std::optional<RegisterSet> Decoder::allowedWrites(uint32_t Word) const {
  MCInst Inst;
  if (MC->Allowed.decode(Word, Inst) != MCDisassembler::Success)
    return std::nullopt;
  const MCInstrDesc &Desc = MC->Opcodes->get(Inst.getOpcode());
  RegisterSet Written = 0;
  for (unsigned I = 0; I != Desc.getNumDefs(); ++I) {
    if (I >= Inst.getNumOperands() || !Inst.getOperand(I).isReg())
      return std::nullopt;
    Written |= MC->Overlaps[Inst.getOperand(I).getReg().id()];
  }
  for (MCPhysReg Register : Desc.implicit_defs())
    Written |= MC->Overlaps[Register];
  return Written;
}

std::string Decoder::print(uint32_t Word, uint64_t Address) const {
  std::string Text;
  raw_string_ostream OS(Text);
  MCInst Inst;
  if (MC->Everything.decode(Word, Inst) == MCDisassembler::Fail)
    OS << ".inst " << format_hex(Word, 10);
  else
    MC->Printer->printInst(&Inst, Address, "", *MC->Everything.Subtarget, OS);
  replace(Text, '\t', ' ');
  return StringRef(Text).trim().str();
}
