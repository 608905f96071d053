//===- Decoder.cpp - x86-64 through LLVM MC -------------------------------===//

#include "Decoder.h"

#include "llvm-c/Target.h"
#include "llvm/MC/MCInst.h"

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
  return decode(Bytes, Inst).Size;
}
