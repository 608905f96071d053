//===- SaveLinkRegister.cpp - Free x30 for indirect jumps -----------------===//
//
// A jump table or a computed goto will branch through x30. Saying so now,
// before frames are laid out, makes even a leaf function save its return
// address.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

using namespace llvm;
using namespace hive;

namespace {

struct SaveLinkRegister : MaskingPass {
  static inline char ID;
  SaveLinkRegister() : MaskingPass(ID) {}

  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }

  void run(MachineFunction &MF, const MaskPolicy &) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.terminators())
        if (MI.isIndirectBranch())
          MachineInstrBuilder(MF, MI).addReg(A64->LR, RegState::ImplicitDefine |
                                                          RegState::Dead);
  }
};

} // namespace

char &hive::SaveLinkRegisterID = SaveLinkRegister::ID;
static const RegisterPass<SaveLinkRegister>
    Registration("hive-save-link-register",
                 "Hive: free x30 for indirect jumps");
