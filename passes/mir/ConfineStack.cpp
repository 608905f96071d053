//===- ConfineStack.cpp - Keep sp on the control stack --------------------===//
//
// sp cannot cross the unmapped memory around its stack if it moves in small
// steps, and each is followed by an access before the next branch. A prologue
// usually does that anyway, and an epilogue can be made to for nothing:
//
//   ldp x30, x19, [sp, #16]        add sp, sp, #32
//   add sp, sp, #32          =>    ldp x30, x19, [sp, #-16]
//   ret                            ret
//
// Signals are taken on another stack, so what lies below sp stays intact.
// Anywhere else, a load into xzr is added.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/MC/MCDwarf.h"

#define DEBUG_TYPE "hive-confine-stack"

using namespace llvm;
using namespace hive;

STATISTIC(NumProbes, "Number of stack probes inserted");

namespace {

class ConfineStack : public MaskingPass {
public:
  static inline char ID;
  ConfineStack() : MaskingPass(ID) {}

private:
  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }
  void run(MachineFunction &MF, const MaskPolicy &) override;

  bool isAdjustment(const MachineInstr &MI) const;
  bool accessesStack(MachineInstr &MI) const;
  bool endsRun(const MachineInstr &MI) const;
  bool isFollowedUp(MachineInstr &Adjustment) const;
  bool hoistOverReload(MachineInstr &Release) const;
  void probe(MachineInstr &Adjustment) const;
};

} // namespace

/// The position after MI and the directives that describe its effect on sp.
static MachineBasicBlock::iterator skipCFAUpdate(MachineInstr &MI) {
  const auto &Directives = MI.getMF()->getFrameInstructions();
  return std::find_if_not(
      std::next(MachineBasicBlock::iterator(MI)), MI.getParent()->end(),
      [&](const MachineInstr &Next) {
        return Next.isCFIInstruction() &&
               Directives[Next.getOperand(0).getCFIIndex()].getOperation() ==
                   MCCFIInstruction::OpDefCfaOffset;
      });
}

bool ConfineStack::isAdjustment(const MachineInstr &MI) const {
  return (nameOf(MI) == "ADDXri" || nameOf(MI) == "SUBXri") &&
         MI.getOperand(0).getReg() == A64->SP &&
         MI.getOperand(1).getReg() == A64->SP;
}

bool ConfineStack::accessesStack(MachineInstr &MI) const {
  const std::optional<Access> A = Access::of(MI);
  return A && A->base().getReg() == A64->SP;
}

bool ConfineStack::endsRun(const MachineInstr &MI) const {
  return MI.isCall() || MI.isTerminator() || MI.isInlineAsm() ||
         nameOf(MI) == "BRK";
}

/// Whether the run goes on to an access, or to an adjustment that will get one.
bool ConfineStack::isFollowedUp(MachineInstr &Adjustment) const {
  for (MachineInstr &MI : make_range(std::next(Position(Adjustment)),
                                     Adjustment.getParent()->end())) {
    if (accessesStack(MI) ||
        (isAdjustment(MI) && MI.getOpcode() == Adjustment.getOpcode()))
      return true;
    if (endsRun(MI) || isAdjustment(MI))
      break;
  }
  return false;
}

bool ConfineStack::hoistOverReload(MachineInstr &Release) const {
  MachineBasicBlock &MBB = *Release.getParent();
  const int64_t Bytes = Release.getOperand(2).getImm()
                        << Release.getOperand(3).getImm();
  for (MachineInstr &MI :
       make_range(std::next(Position(Release).getReverse()), MBB.rend())) {
    if (MI.isDebugInstr())
      continue;
    if (endsRun(MI) || MI.isCFIInstruction())
      return false;
    if (!MI.readsRegister(A64->SP, TRI))
      continue;
    std::optional<Access> A = Access::of(MI);
    const std::optional<int64_t> Old = A ? A->displacement() : std::nullopt;
    if (!Old || !A->setDisplacement(*Old - Bytes))
      return false;
    MBB.splice(MI, &MBB, Release, skipCFAUpdate(Release));
    return true;
  }
  return false;
}

void ConfineStack::probe(MachineInstr &Adjustment) const {
  // Either way this is within the frame, so it is mapped.
  const int64_t Offset = nameOf(Adjustment) == "ADDXri" ? -8 : 0;
  BuildMI(*Adjustment.getParent(), skipCFAUpdate(Adjustment),
          Adjustment.getDebugLoc(), TII->get(A64->opcode("LDURXi")), A64->XZR)
      .addReg(A64->SP)
      .addImm(Offset)
      .setMIFlags(Adjustment.getFlags());
  ++NumProbes;
}

void ConfineStack::run(MachineFunction &MF, const MaskPolicy &) {
  constexpr uint64_t MaxStep = 1 << 20;
  SmallVector<MachineInstr *> Adjustments;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (isAdjustment(MI))
        Adjustments.push_back(&MI);
      else if (!MI.isCall() && !MI.isInlineAsm() && !accessesStack(MI) &&
               MI.modifiesRegister(A64->SP, TRI))
        return refuse(MI, "its control stack frame has no fixed size");
    }

  for (MachineInstr *MI : Adjustments) {
    if (MF.getFrameInfo().getStackSize() > MaxStep)
      return refuse(*MI, "its control stack frame is larger than 1 MiB");
    if (!isFollowedUp(*MI) &&
        !(nameOf(*MI) == "ADDXri" && hoistOverReload(*MI)))
      probe(*MI);
  }
}

char &hive::ConfineStackID = ConfineStack::ID;
static const RegisterPass<ConfineStack>
    Registration(DEBUG_TYPE, "Hive: keep sp on the control stack");
