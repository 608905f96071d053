//===- BindLibcalls.cpp - Keep late calls in the domain -------------------===//
//
// The code generator makes up calls of its own, to memcpy or __addtf3, after
// the IR passes have bound every other call. They too go to name.hive.DOMAIN.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/IR/Function.h"

using namespace llvm;
using namespace hive;

/// The name of the function that Op refers to, if it is still the host's.
static StringRef unboundName(const MachineInstr &MI, const MachineOperand &Op) {
  StringRef Name;
  // Under -fno-plt it is a load from the GOT that names a libcall.
  if (Op.isSymbol() && !MI.isInlineAsm())
    Name = Op.getSymbolName();
  else if (Op.isGlobal() && MI.isCall() && Op.getGlobal()->isDeclaration())
    Name = GlobalValue::dropLLVMManglingEscape(Op.getGlobal()->getName());
  // Gates have one copy for all domains.
  if (Name.contains(HIVE_DOMAIN_INFIX) || Name.starts_with("__hive_"))
    return "";
  return Name;
}

namespace {

struct BindLibcalls : MaskingPass {
  static inline char ID;
  BindLibcalls() : MaskingPass(ID) {}

  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }

  void run(MachineFunction &MF, const MaskPolicy &Policy) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.instrs())
        for (MachineOperand &Op : MI.operands())
          if (StringRef Name = unboundName(MI, Op); !Name.empty())
            Op.ChangeToES(MF.createExternalSymbolName(
                              (Name + HIVE_DOMAIN_INFIX + Policy.Domain).str()),
                          Op.getTargetFlags());
  }
};

} // namespace

char &hive::BindLibcallsID = BindLibcalls::ID;
static const RegisterPass<BindLibcalls>
    Registration("hive-bind-libcalls", "Hive: keep late calls in the domain");
