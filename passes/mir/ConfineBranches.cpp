//===- ConfineBranches.cpp - Keep indirect branches in the window ---------===//
//
// x30 always points into the domain's code window, because only its low bits
// are ever replaced, and every indirect branch goes through it:
//
//   blr x8            bfxil x30, x8, #0, #23;  blr x30
//   br x8             bfxil x30, x8, #0, #23;  br x30
//   ldr x30, [sp]     ldr x17, [sp];           bfxil x30, x17, #0, #23
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;
using namespace hive;

namespace {

class ConfineBranches : public MaskingPass {
public:
  static inline char ID;
  ConfineBranches() : MaskingPass(ID) {}

private:
  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }
  void run(MachineFunction &MF, const MaskPolicy &) override;

  void setLinkRegister(MachineInstr &MI, Position Where, Register Target) const;
  void confineBranch(MachineInstr &MI) const;
  LiveRegUnits sinkToEpilogue(MachineInstr &MI) const;
  void confineWrite(MachineInstr &MI, const LiveRegUnits &Busy) const;
};

} // namespace

/// Emits "bfxil x30, Target, #0, #23" on behalf of MI.
void ConfineBranches::setLinkRegister(MachineInstr &MI, Position Where,
                                      Register Target) const {
  // x30 holds an address in the window even where LLVM thinks it dead.
  BuildMI(*MI.getParent(), Where, MI.getDebugLoc(),
          TII->get(A64->opcode("BFMXri")), A64->LR)
      .addReg(A64->LR, RegState::Undef)
      .addReg(Target)
      .addImm(0)
      .addImm(HIVE_WINDOW_BITS - 1)
      .setMIFlags(MI.getFlags() & MachineInstr::FrameDestroy);
}

void ConfineBranches::confineBranch(MachineInstr &MI) const {
  const StringRef Name = nameOf(MI);
  if (Name == "BL" || Name == "TCRETURNdi" ||
      (Name == "RET" && MI.getOperand(0).getReg() == A64->LR))
    return;
  if (Name.starts_with("TCRETURNri"))
    return refuse(MI, "an indirect tail call needs x30 for both its target "
                      "and its return address");
  if (Name != "BLR" && Name != "BR")
    return refuse(MI, "the branch " + Name + " could leave the domain");
  if (!MI.definesRegister(A64->LR, TRI))
    return refuse(MI, "an indirect jump would lose the return address");
  MachineOperand &Target = MI.getOperand(0);
  setLinkRegister(MI, MI, Target.getReg());
  Target.ChangeToRegister(A64->LR, /*isDef=*/false);
}

/// The scheduler may lift a reload to where every register is busy. Moves it
/// back, and returns the registers that are busy there.
LiveRegUnits ConfineBranches::sinkToEpilogue(MachineInstr &MI) const {
  auto MustFollow = [&](const MachineInstr &Next) {
    auto Touches = [&](const MachineOperand &Def) {
      return Next.readsRegister(Def.getReg(), TRI) ||
             Next.modifiesRegister(Def.getReg(), TRI);
    };
    return Next.isTerminator() || Next.isCFIInstruction() ||
           Next.modifiesRegister(A64->SP, TRI) ||
           (!Next.isDebugInstr() && any_of(MI.all_defs(), Touches));
  };
  MachineBasicBlock &MBB = *MI.getParent();
  const Position End =
      std::find_if(std::next(Position(MI)), MBB.end(), MustFollow);
  MBB.splice(End, &MBB, MI);

  LiveRegUnits Busy(*TRI);
  Busy.addLiveOuts(MBB);
  for (const MachineInstr &Later : reverse(make_range(End, MBB.end())))
    if (!Later.isDebugInstr())
      Busy.stepBackward(Later);
  Busy.accumulate(MI);
  return Busy;
}

void ConfineBranches::confineWrite(MachineInstr &MI,
                                   const LiveRegUnits &Busy) const {
  // __builtin_return_address strips a signature that a domain never adds.
  if (nameOf(MI) == "XPACLRI")
    return MI.eraseFromParent();
  if (const Register Source = movedRegister(MI)) {
    setLinkRegister(MI, MI, Source);
    return MI.eraseFromParent();
  }

  MachineOperand *Result = MI.findRegisterDefOperand(A64->LR, /*TRI=*/nullptr);
  if (!Access::of(MI) || !Result || Result->isImplicit())
    return refuse(MI, "the instruction " + nameOf(MI) + " writes x30");
  Register Scratch = findScratch(*MI.getMF(), Busy);
  if (!Scratch && MI.getFlag(MachineInstr::FrameDestroy))
    Scratch = findScratch(*MI.getMF(), sinkToEpilogue(MI));
  if (!Scratch)
    return refuse(MI, "no register is free to reload the return address");
  Result->setReg(Scratch);
  Result->setIsDead(false);

  // Unwinding must learn of a change to sp at once, but has to use the saved
  // copy of x30 until the register is whole again.
  const auto &Directives = MI.getMF()->getFrameInstructions();
  Position Where = std::next(Position(MI));
  while (Where != MI.getParent()->end() && Where->isCFIInstruction() &&
         Directives[Where->getOperand(0).getCFIIndex()].getOperation() !=
             MCCFIInstruction::OpRestore)
    ++Where;
  setLinkRegister(MI, Where, Scratch);
}

void ConfineBranches::run(MachineFunction &MF, const MaskPolicy &) {
  for (MachineBasicBlock &MBB : MF) {
    LiveRegUnits Live(*TRI);
    Live.addLiveOuts(MBB);
    const SmallVector<MachineInstr *> Original(make_pointer_range(MBB));
    for (MachineInstr *MI : reverse(Original)) {
      if (MI->isDebugInstr())
        continue;
      LiveRegUnits Busy = Live;
      Busy.accumulate(*MI);
      Live.stepBackward(*MI);
      // Only the scanner can see what inline assembly does.
      if (MI->isInlineAsm() || MI->isMetaInstruction())
        continue;
      if (MI->isCall() || MI->isReturn() || MI->isIndirectBranch())
        confineBranch(*MI);
      else if (MI->modifiesRegister(A64->LR, TRI))
        confineWrite(*MI, Busy);
    }
  }
}

char &hive::ConfineBranchesID = ConfineBranches::ID;
static const RegisterPass<ConfineBranches>
    Registration("hive-confine-branches",
                 "Hive: keep indirect branches in the window");
