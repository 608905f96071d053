//===- MaskingPass.cpp - What the machine passes share --------------------===//

#include "passes/mir/MaskingPass.h"

#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace hive;

bool MaskingPass::runOnMachineFunction(MachineFunction &MF) {
  const MaskPolicy Policy(MF.getFunction());
  if (!appliesTo(Policy))
    return false;
  TII = MF.getSubtarget().getInstrInfo();
  TRI = MF.getSubtarget().getRegisterInfo();
  A64 = &ISA::get(MF.getSubtarget());
  run(MF, Policy);
  return true;
}

MachineInstrBuilder MaskingPass::before(MachineInstr &MI,
                                        const Twine &Opcode) const {
  return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                 TII->get(A64->opcode(Opcode)));
}

MachineInstrBuilder MaskingPass::after(MachineInstr &MI,
                                       const Twine &Opcode) const {
  return BuildMI(*MI.getParent(), std::next(Position(MI)), MI.getDebugLoc(),
                 TII->get(A64->opcode(Opcode)));
}

Register MaskingPass::movedRegister(const MachineInstr &MI) const {
  if (nameOf(MI) == "ORRXrs" && MI.getOperand(1).getReg() == A64->XZR &&
      MI.getOperand(3).getImm() == 0)
    return MI.getOperand(2).getReg();
  return Register();
}

RegSet MaskingPass::writtenBy(const MachineInstr &MI) const {
  RegSet Written = 0;
  for (const MachineOperand &Op : MI.operands()) {
    if (Op.isReg() && Op.isDef())
      Written |= A64->overlaps(Op.getReg());
    else if (Op.isRegMask())
      for (unsigned I = 0; I < ISA::NumGPRs; ++I)
        Written |= RegSet(Op.clobbersPhysReg(A64->X[I])) << I;
  }
  return Written;
}

Register MaskingPass::findScratch(const MachineFunction &MF,
                                  const LiveRegUnits &Busy) const {
  // The allocator takes x17 and x16 last, so a debugger misses them least.
  for (Register R : reverse(ArrayRef(A64->X).take_front(18)))
    if (Busy.available(R) && !MF.getRegInfo().isReserved(R))
      return R;
  return Register();
}

void MaskingPass::refuse(const MachineInstr &MI, const Twine &Why) {
  const Function &F = MI.getMF()->getFunction();
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "Hive cannot protect '" + F.getName() + "': " + Why,
      MI.getDebugLoc()));
}
