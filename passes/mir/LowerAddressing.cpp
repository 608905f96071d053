//===- LowerAddressing.cpp - Leave each access one base to mask -----------===//
//
// A 64-bit index could change the tag, and writeback would write a reserved
// register, so both become arithmetic of their own:
//
//   ldr x0, [x1, x2, lsl #3]    add x0, x1, x2, lsl #3;  ldr x0, [x0]
//   ldr x0, [x1, #8]!           ldr x0, [x1, #8];        add x1, x1, #8
//   ld1 {v0.4s}, [x1], x2       ld1 {v0.4s}, [x1];       add x1, x1, x2
//
// A 32-bit index could not, but its base may be negative, as in table[i - N],
// and only the sum survives a mask.
//
// Whatever else touches memory in a way that has no mask is refused here.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/CodeGen/CFIInstBuilder.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

using namespace llvm;
using namespace hive;
using Form = Access::Form;

namespace {

class LowerAddressing : public MaskingPass {
public:
  static inline char ID;
  LowerAddressing() : MaskingPass(ID) {}

private:
  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isMasked();
  }
  void run(MachineFunction &MF, const MaskPolicy &Policy) override;

  bool hidesAccess(const MachineInstr &MI) const;
  bool lower(const Access &A, const LiveRegUnits &LiveAfter);
  void lowerJumpTable(const Access &A);
  void lowerWriteback(const Access &A);
  void lowerIndex(const Access &A, const LiveRegUnits &LiveAfter);
  void emitPlain(const Access &A, Register Base, int64_t Immediate);
  void emitIndexing(const Access &A, StringRef Operation, Register Result);
  void adjustCFA(MachineInstr &MI, int64_t Bytes);
};

} // namespace

/// Whether MI, which has no base register, reaches memory all the same.
bool LowerAddressing::hidesAccess(const MachineInstr &MI) const {
  if (MI.isMetaInstruction() || MI.isInlineAsm() || MI.isBundle())
    return false;
  const StringRef Name = nameOf(MI);
  for (StringRef Family : {"JumpTableDest", "BR_JumpTable", "TLSDESC", "KCFI",
                           "HWASAN", "LOADgot", "LOADauth"})
    if (Name.starts_with(Family))
      return true;
  if (!MI.getDesc().mayLoad() && !MI.getDesc().mayStore())
    return false;
  // That leaves barriers, hints, prefetches and literal loads.
  return MI.isPseudo() || Name.starts_with("CPY") || Name.starts_with("SET") ||
         Name.starts_with("MOPS") || Name.contains("LD1") ||
         Name.contains("ST1");
}

/// Emits A's transfer again, as [Base, #Immediate].
void LowerAddressing::emitPlain(const Access &A, Register Base,
                                int64_t Immediate) {
  MachineInstr &MI = A.instr();
  auto New = before(MI, TII->getName(A.opcodeFor(A.plainForm())));
  // With writeback, the first operand is the updated base.
  for (unsigned I = A.base().isTied() ? 1 : 0; I < A.baseIndex(); ++I)
    New.add(MI.getOperand(I));
  New.addReg(Base);
  if (A.plainForm() != Form::Bare)
    New.addImm(Immediate);
  New.copyImplicitOps(MI).cloneMemRefs(MI).setMIFlags(MI.getFlags());
}

void LowerAddressing::lowerWriteback(const Access &A) {
  MachineInstr &MI = A.instr();
  const Register Base = A.base().getReg();
  emitPlain(A, Base, A.form() == Form::PreIndex ? A.offset().getImm() : 0);
  if (std::optional<int64_t> Step = A.step())
    before(MI, *Step < 0 ? "SUBXri" : "ADDXri")
        .addDef(Base)
        .addReg(Base)
        .addImm(std::abs(*Step))
        .addImm(0);
  else
    before(MI, "ADDXrs").addDef(Base).addReg(Base).add(A.offset()).addImm(0);
  MI.eraseFromParent();
}

/// Emits "Result = base ADD|SUB index", extended and scaled as in A.
void LowerAddressing::emitIndexing(const Access &A, StringRef Operation,
                                   Register Result) {
  enum Extend : unsigned { UXTW = 2, UXTX = 3, SXTW = 6 };
  MachineInstr &MI = A.instr();
  const bool Signed = MI.getOperand(A.baseIndex() + 2).getImm();
  const bool Scaled = MI.getOperand(A.baseIndex() + 3).getImm();
  const unsigned Shift = Scaled ? A.log2Size() : 0;
  auto Emit = [&](StringRef Suffix, unsigned Modifier) {
    before(MI, Operation + Suffix)
        .addDef(Result)
        .add(A.base())
        .add(A.offset())
        .addImm(Modifier);
  };
  if (A.form() == Form::Index32)
    Emit("Xrx", (Signed ? SXTW : UXTW) << 3 | Shift);
  else if (A.base().getReg() == A64->SP)
    Emit("Xrx64", UXTX << 3 | Shift);
  else // This one is faster, but cannot name sp.
    Emit("Xrs", Shift);
}

/// Records that sp has just moved down by Bytes, before MI.
void LowerAddressing::adjustCFA(MachineInstr &MI, int64_t Bytes) {
  const MachineFunction &MF = *MI.getMF();
  if (!MF.getSubtarget().getFrameLowering()->hasFP(MF))
    CFIInstBuilder(*MI.getParent(), MI, MachineInstr::NoFlags)
        .buildAdjustCFAOffset(Bytes);
}

void LowerAddressing::lowerIndex(const Access &A,
                                 const LiveRegUnits &LiveAfter) {
  MachineInstr &MI = A.instr();
  const Register Base = A.base().getReg();
  const RegSet Data = A64->overlaps(MI.getOperand(0).getReg());
  const RegSet Index = A64->overlaps(A.offset().getReg());

  // The sum can go wherever nothing is needed during or after the access.
  Register Sum;
  if (Data && MI.getOperand(0).isDef()) {
    Sum = A64->X[countr_zero(Data)];
  } else {
    LiveRegUnits Busy = LiveAfter;
    Busy.addReg(MI.getOperand(0).getReg());
    Sum = findScratch(*MI.getMF(), Busy);
  }

  if (Sum) {
    emitIndexing(A, "ADD", Sum);
    emitPlain(A, Sum, 0);
  } else if (Base != A64->SP && !(A64->overlaps(Base) & (Data | Index))) {
    emitIndexing(A, "ADD", Base);
    emitPlain(A, Base, 0);
    emitIndexing(A, "SUB", Base);
  } else {
    constexpr int64_t Slot = 16;
    Sum = A64->X[countr_one(Data)];
    before(MI, "STRXpre")
        .addDef(A64->SP)
        .addReg(Sum)
        .addReg(A64->SP)
        .addImm(-Slot);
    adjustCFA(MI, Slot);
    emitIndexing(A, "ADD", Sum);
    emitPlain(A, Sum, Base == A64->SP ? Slot : 0);
    before(MI, "LDRXpost")
        .addDef(A64->SP)
        .addDef(Sum)
        .addReg(A64->SP)
        .addImm(Slot);
    adjustCFA(MI, -Slot);
  }
  MI.eraseFromParent();
}

/// The load cannot be taken out of the pseudo-instruction, so its index is
/// added beforehand and replaced with xzr.
void LowerAddressing::lowerJumpTable(const Access &A) {
  MachineInstr &MI = A.instr();
  const Register Scratch = MI.getOperand(1).getReg();
  before(MI, "ADDXrs").addDef(Scratch).add(A.base()).add(A.offset()).addImm(2);
  A.base().ChangeToRegister(Scratch, /*isDef=*/false);
  A.offset().ChangeToRegister(A64->XZR, /*isDef=*/false);
}

/// Returns false if A has no form that can be masked.
bool LowerAddressing::lower(const Access &A, const LiveRegUnits &LiveAfter) {
  const bool OnStack = A.base().getReg() == A64->SP;
  switch (A.form()) {
  case Form::Bare:
  case Form::Scaled:
  case Form::Unscaled:
  case Form::Pair:
    return true;
  case Form::JumpTable:
    lowerJumpTable(A);
    return true;
  case Form::Index32:
  case Form::Index64:
    lowerIndex(A, LiveAfter);
    return true;
  case Form::PreIndex:
  case Form::PostIndex:
    if (OnStack)
      return true;
    [[fallthrough]];
  case Form::PostVector:
    if (OnStack || !A.opcodeFor(A.plainForm()))
      return false;
    lowerWriteback(A);
    return true;
  case Form::Unknown:
    return false;
  }
  llvm_unreachable("covered switch");
}

void LowerAddressing::run(MachineFunction &MF, const MaskPolicy &) {
  for (MachineBasicBlock &MBB : MF) {
    LiveRegUnits Live(*TRI);
    Live.addLiveOuts(MBB);
    const SmallVector<MachineInstr *> Original(
        make_pointer_range(MBB.instrs()));
    for (MachineInstr *MI : reverse(Original)) {
      if (MI->isDebugInstr())
        continue;
      // This pass and those after it add uses beyond the last one.
      MI->clearKillInfo();
      const std::optional<Access> A = Access::of(*MI);
      const StringRef Name = nameOf(*MI);
      const LiveRegUnits LiveAfter = Live;
      if (!MI->isInsideBundle())
        Live.stepBackward(*MI);
      if (A ? MI->isBundled() || !lower(*A, LiveAfter) : hidesAccess(*MI))
        refuse(*MI, "the instruction " + Name + " has no masked form");
    }
  }
}

char &hive::LowerAddressingID = LowerAddressing::ID;
static const RegisterPass<LowerAddressing>
    Registration("hive-lower-addressing",
                 "Hive: leave each access one base to mask");
