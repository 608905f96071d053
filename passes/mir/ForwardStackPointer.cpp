//===- ForwardStackPointer.cpp - Store arguments through sp itself --------===//
//
// At -O0, outgoing arguments are stored through a copy of sp, which the
// register allocator might spill. Nothing could tell that from an escape, so
// the copy is bypassed first. sp is the same throughout a function's body.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace hive;

namespace {

struct ForwardStackPointer : MaskingPass {
  static inline char ID;
  ForwardStackPointer() : MaskingPass(ID) {}

  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }

  bool acceptsSP(MachineOperand &Use) const {
    const std::optional<Access> A = Access::of(*Use.getParent());
    return A ? &A->base() == &Use && !Use.isTied()
             : nameOf(*Use.getParent()) == "ADDXri";
  }

  void run(MachineFunction &MF, const MaskPolicy &) override {
    MachineRegisterInfo &MRI = MF.getRegInfo();
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB)) {
        if (!MI.isFullCopy() || MI.getOperand(1).getReg() != A64->SP ||
            !MI.getOperand(0).getReg().isVirtual())
          continue;
        const Register Copy = MI.getOperand(0).getReg();
        for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Copy)))
          if (acceptsSP(Use))
            Use.ChangeToRegister(A64->SP, /*isDef=*/false);
        if (MRI.use_empty(Copy))
          MI.eraseFromParent();
      }
  }
};

} // namespace

char &hive::ForwardStackPointerID = ForwardStackPointer::ID;
static const RegisterPass<ForwardStackPointer>
    Registration("hive-forward-stack-pointer",
                 "Hive: store arguments through sp itself");
