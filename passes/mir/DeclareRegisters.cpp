//===- DeclareRegisters.cpp - Tell LLVM how a domain uses x28 and x30 -----===//
//
// A callee puts its frame below x28, so every call reads it. Otherwise a
// frame's release could be folded into a store that comes before a call.
//
// A jump table or a computed goto will branch through x30. Saying so before
// frames are laid out makes even a leaf function save its return address.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

using namespace llvm;
using namespace hive;

namespace {

struct DeclareRegisters : MaskingPass {
  static inline char ID;
  DeclareRegisters() : MaskingPass(ID) {}

  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }

  void run(MachineFunction &MF, const MaskPolicy &) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB) {
        const MachineInstrBuilder Operands(MF, MI);
        // Nothing follows a tail call, and a use would stop shrink-wrapping.
        if (MI.isCall() && !MI.isReturn())
          Operands.addReg(A64->X[28], RegState::Implicit);
        else if (MI.isIndirectBranch())
          Operands.addReg(A64->LR, RegState::ImplicitDefine | RegState::Dead);
      }
  }
};

} // namespace

char &hive::DeclareRegistersID = DeclareRegisters::ID;
static const RegisterPass<DeclareRegisters>
    Registration("hive-declare-registers",
                 "Hive: declare the uses of x28 and x30");
