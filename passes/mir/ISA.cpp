//===- ISA.cpp - AArch64 opcodes and registers, by name -------------------===//

#include "passes/mir/ISA.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace hive;

ISA::ISA(const TargetSubtargetInfo &STI) {
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  for (unsigned I = 0; I < TII.getNumOpcodes(); ++I)
    Opcodes[TII.getName(I)] = I;

  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  StringMap<unsigned> Registers;
  for (unsigned I = 1; I < TRI.getNumRegs(); ++I)
    Registers[TRI.getName(I)] = I;

  Overlaps.resize(TRI.getNumRegs());
  for (unsigned I = 0; I < NumGPRs; ++I) {
    X[I] = Registers.at(I == 29 ? "FP" : I == 30 ? "LR" : "X" + utostr(I));
    W[I] = Registers.at("W" + utostr(I));
    for (MCRegAliasIterator R(X[I], &TRI, /*IncludeSelf=*/true); R.isValid();
         ++R)
      Overlaps[(*R).id()] |= RegSet(1) << I;
  }
  SP = Registers.at("SP");
  XZR = Registers.at("XZR");
  WZR = Registers.at("WZR");
  LR = X[30];
  Tag = X[18];
  Offset = X[14];
  Address = {X[15], X[13]};
}

const ISA &ISA::get(const TargetSubtargetInfo &STI) {
  static const ISA Instance(STI);
  return Instance;
}

unsigned ISA::findOpcode(const Twine &Name) const {
  SmallString<32> Buffer;
  return Opcodes.lookup(Name.toStringRef(Buffer));
}

unsigned ISA::opcode(const Twine &Name) const {
  if (unsigned Opcode = findOpcode(Name))
    return Opcode;
  reportFatalInternalError("Hive: this LLVM has no AArch64 opcode " + Name);
}
