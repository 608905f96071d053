//===- PlaceBfxilMasks.cpp - The HiveTEE paper's masks --------------------===//
//
// Every access goes through x18, which keeps its top byte:
//
//   ldr x0, [x1, #8]    =>    bfxil x18, x1, #0, #56;  ldr x0, [x18, #8]
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

using namespace llvm;
using namespace hive;

namespace {

struct PlaceBfxilMasks : MaskingPass {
  static inline char ID;
  PlaceBfxilMasks() : MaskingPass(ID) {}

  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.Scheme == MaskScheme::Bfxil;
  }

  void mask(MachineInstr &MI) const {
    Register Masked;
    for (MachineOperand *Base : basesToMask(MI)) {
      if (!Masked) {
        Masked = Base->getReg();
        before(MI, "BFMXri")
            .addDef(A64->Tag)
            .addReg(A64->Tag)
            .add(*Base)
            .addImm(0)
            .addImm(55);
      }
      if (Base->getReg() != Masked)
        return refuse(MI, "with -fhive-masks=bfxil, inline assembly can have "
                          "only one memory operand");
      Base->ChangeToRegister(A64->Tag, /*isDef=*/false);
    }
  }

  void run(MachineFunction &MF, const MaskPolicy &) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        mask(MI);
  }
};

} // namespace

char &hive::PlaceBfxilMasksID = PlaceBfxilMasks::ID;
static const RegisterPass<PlaceBfxilMasks>
    Registration("hive-place-bfxil-masks", "Hive: place the paper's masks");
