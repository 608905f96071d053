//===- MaskingPass.h - What the machine passes share ------------*- C++ -*-===//

#ifndef HIVE_PASSES_MIR_MASKINGPASS_H
#define HIVE_PASSES_MIR_MASKINGPASS_H

#include "passes/mir/ISA.h"
#include "passes/mir/Prepare.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace llvm {
class LiveRegUnits;
} // namespace llvm

namespace hive {

/// A pass over masked functions. It never honours optnone or opt-bisect.
class MaskingPass : public llvm::MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;
  using Position = llvm::MachineBasicBlock::iterator;

  virtual bool appliesTo(const MaskPolicy &Policy) const = 0;
  virtual void run(llvm::MachineFunction &MF, const MaskPolicy &Policy) = 0;

  llvm::StringRef nameOf(const llvm::MachineInstr &MI) const {
    return TII->getName(MI.getOpcode());
  }

  /// Starts an instruction next to MI, with MI's source location.
  llvm::MachineInstrBuilder before(llvm::MachineInstr &MI,
                                   const llvm::Twine &Opcode) const;
  llvm::MachineInstrBuilder after(llvm::MachineInstr &MI,
                                  const llvm::Twine &Opcode) const;

  /// The source of MI if it is "mov xD, xS", and otherwise no register.
  llvm::Register movedRegister(const llvm::MachineInstr &MI) const;

  /// The general-purpose registers that MI writes or, as a call, clobbers.
  RegSet writtenBy(const llvm::MachineInstr &MI) const;

  /// An ordinary register that is not in Busy, if there is one.
  llvm::Register findScratch(const llvm::MachineFunction &MF,
                             const llvm::LiveRegUnits &Busy) const;

  /// Reports an error at MI's source location.
  static void refuse(const llvm::MachineInstr &MI, const llvm::Twine &Why);

  const llvm::TargetInstrInfo *TII = nullptr;
  const llvm::TargetRegisterInfo *TRI = nullptr;
  const ISA *A64 = nullptr;

private:
  bool runOnMachineFunction(llvm::MachineFunction &MF) final;
};

} // namespace hive

#endif
