//===- Decoder.cpp - x86-64 through LLVM MC -------------------------------===//

#include "Decoder.h"

#include "Forbidden.h"

#include "llvm-c/Target.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace llvm;
using namespace hive::scan::x86;

static StringRef initializeTarget() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  return "x86_64-unknown-linux";
}

// This target decodes every extension, whatever the features.
Decoder::Decoder() : Disassembler(initializeTarget(), "") {}

uint64_t Decoder::size(ArrayRef<uint8_t> Bytes) const {
  MCInst Inst;
  // MC would read any number of prefixes.
  return decode(Bytes.take_front(MaxSequenceSize), Inst).Size;
}

bool Decoder::computesWithoutRax(ArrayRef<uint8_t> Bytes) const {
  // DWARF numbers it 0.
  std::optional<MCRegister> Rax = registers().getLLVMRegNum(0, /*isEH=*/false);
  MCInst Inst;
  if (!Rax || !decode(Bytes, Inst).IsDefined)
    return false;
  const MCInstrDesc &Desc = opcodes().get(Inst.getOpcode());
  return !Desc.mayAffectControlFlow(Inst, registers()) && !Desc.mayStore() &&
         !Desc.hasUnmodeledSideEffects() &&
         !Desc.hasDefOfPhysReg(Inst, *Rax, registers());
}
