//===- Disassembler.cpp - One target's decoder from LLVM MC ---------------===//

#include "Disassembler.h"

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

using namespace llvm;
using namespace hive::scan;

struct Disassembler::State {
  State(const Target &T, const Triple &TT, StringRef Features)
      : Registers(T.createMCRegInfo(TT)),
        Syntax(T.createMCAsmInfo(*Registers, TT, Options)),
        Opcodes(T.createMCInstrInfo()),
        Subtarget(T.createMCSubtargetInfo(TT, "generic", Features)),
        Context(TT, Syntax.get(), Registers.get(), Subtarget.get()),
        Decoder(T.createMCDisassembler(*Subtarget, Context)),
        Printer(T.createMCInstPrinter(TT, 0, *Syntax, *Opcodes, *Registers)) {}

  MCTargetOptions Options;
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCInstrInfo> Opcodes;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  MCContext Context;
  std::unique_ptr<MCDisassembler> Decoder;
  std::unique_ptr<MCInstPrinter> Printer;
};

Disassembler::Disassembler(StringRef TripleName, StringRef Features) {
  Triple TT(TripleName);
  std::string Why;
  const Target *T = TargetRegistry::lookupTarget(TT, Why);
  if (!T)
    reportFatalInternalError(Twine(Why));
  MC = std::make_unique<State>(*T, TT, Features);
  MC->Printer->setPrintBranchImmAsAddress(true);
  MC->Printer->setPrintImmHex(TT.isX86());
}

Disassembler::~Disassembler() = default;

Disassembler::Decoded Disassembler::decode(ArrayRef<uint8_t> Bytes,
                                           MCInst &Inst) const {
  uint64_t Size;
  MCDisassembler::DecodeStatus Status =
      MC->Decoder->getInstruction(Inst, Size, Bytes, 0, nulls());
  if (Status == MCDisassembler::Fail)
    return {};
  return {Size, Status == MCDisassembler::Success};
}

std::string Disassembler::print(ArrayRef<uint8_t> Bytes,
                                uint64_t Address) const {
  MCInst Inst;
  uint64_t Size = decode(Bytes, Inst).Size;
  if (!Size)
    return {};
  // x86 branches are relative to the instruction's end.
  if (MC->Subtarget->getTargetTriple().isX86())
    Address += Size;
  std::string Text;
  raw_string_ostream OS(Text);
  MC->Printer->printInst(&Inst, Address, "", *MC->Subtarget, OS);
  replace(Text, '\t', ' ');
  return StringRef(Text).trim().str();
}

const MCInstrInfo &Disassembler::opcodes() const { return *MC->Opcodes; }
const MCRegisterInfo &Disassembler::registers() const { return *MC->Registers; }
