//===- BindLibcalls.cpp - Keep late calls in the domain -------------------===//
//
// The code generator makes up calls of its own, to memcpy or __addtf3, after
// the IR passes have bound every other call. They too go to name.hive.DOMAIN.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/Placement.h"
#include "passes/mir/Pipeline.h"
#include "passes/mir/Prepare.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace hive;

/// Whether all domains use one definition of Name.
static bool isShared(StringRef Name) {
  // The gates, and x86's stand-ins for a branch instruction.
  for (const StringRef Prefix :
       {"__hive_", "__llvm_retpoline_", "__llvm_lvi_thunk_",
        "__x86_indirect_thunk_", "__x86_return_thunk"})
    if (Name.starts_with(Prefix))
      return true;
  return Name == "_GLOBAL_OFFSET_TABLE_";
}

/// It may be assembly, which defines only its own name.
static bool isLeaf(const GlobalValue &GV) {
  const auto *F = dyn_cast<Function>(&GV);
  return F && isTrustedLeaf(*F);
}

/// The name of the function that Op refers to, if it is still the host's.
static StringRef unboundName(const MachineInstr &MI, const MachineOperand &Op) {
  StringRef Name;
  // Under -fno-plt it is a load from the GOT that names a libcall.
  if (Op.isSymbol() && !MI.isInlineAsm())
    Name = Op.getSymbolName();
  else if (Op.isMCSymbol() && !Op.getMCSymbol()->isTemporary())
    Name = Op.getMCSymbol()->getName(); // From FastISel.
  else if (Op.isGlobal() && MI.isCall() && Op.getGlobal()->isDeclaration() &&
           !isLeaf(*Op.getGlobal()))
    Name = GlobalValue::dropLLVMManglingEscape(Op.getGlobal()->getName());
  return Name.contains(HIVE_DOMAIN_INFIX) || isShared(Name) ? "" : Name;
}

namespace {

struct BindLibcalls : MachineFunctionPass {
  static inline char ID;
  BindLibcalls() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    const MaskPolicy Policy(MF.getFunction());
    if (!Policy.isDomain())
      return false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.instrs())
        for (MachineOperand &Op : MI.operands())
          if (StringRef Name = unboundName(MI, Op); !Name.empty())
            Op.ChangeToES(MF.createExternalSymbolName(
                              (Name + HIVE_DOMAIN_INFIX + Policy.Domain).str()),
                          Op.getTargetFlags());
    return true;
  }
};

} // namespace

char &hive::BindLibcallsID = BindLibcalls::ID;
static const RegisterPass<BindLibcalls>
    Registration("hive-bind-libcalls", "Hive: keep late calls in the domain");
