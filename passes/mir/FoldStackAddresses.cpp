//===- FoldStackAddresses.cpp - Reach the control stack from sp alone -----===//
//
// The code generator copies sp into another register for a slot that is far
// away, for a NEON structure, which takes no offset, and for outgoing arguments
// at -O0. A mask would put the domain's tag on that copy, and the access would
// fault. So each such access goes back to sp, or borrows x15:
//
//   add x15, sp, #hi, lsl #12
//   add x15, x15, #lo
//   st1 {v0.2d, v1.2d}, [x15]
//   mov x15, x18
//
// The copies are then deleted. Any other use of one is an error.
//
//===----------------------------------------------------------------------===//

#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace hive;

namespace {

/// The registers that point into the control stack. Each has its distance from
/// sp on entry to the function, or none if that depends on the path taken.
using Pointers = SmallDenseMap<Register, std::optional<int64_t>, 4>;

class FoldStackAddresses : public MaskingPass {
public:
  static inline char ID;
  FoldStackAddresses() : MaskingPass(ID) {}

private:
  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.isDomain();
  }
  void run(MachineFunction &MF, const MaskPolicy &) override;

  std::optional<int64_t> derive(const MachineInstr &MI,
                                const Pointers &Known) const;
  void transfer(MachineInstr &MI, Pointers &Known) const;
  void fold(Access A, const Pointers &Known) const;
  bool escapes(MachineInstr &MI, const Pointers &Known) const;
};

} // namespace

/// The position in the stack that MI computes, if that is all that it does.
std::optional<int64_t> FoldStackAddresses::derive(const MachineInstr &MI,
                                                  const Pointers &Known) const {
  if (const Register Source = movedRegister(MI))
    return Known.lookup(Source);
  const StringRef Name = nameOf(MI);
  if ((Name != "ADDXri" && Name != "SUBXri") || !MI.getOperand(2).isImm())
    return std::nullopt;
  const std::optional<int64_t> From = Known.lookup(MI.getOperand(1).getReg());
  if (!From)
    return std::nullopt;
  const int64_t Bytes = MI.getOperand(2).getImm() << MI.getOperand(3).getImm();
  return Name == "ADDXri" ? *From + Bytes : *From - Bytes;
}

void FoldStackAddresses::transfer(MachineInstr &MI, Pointers &Known) const {
  const std::optional<int64_t> Derived = derive(MI, Known);
  if (Known.size() > 1) {
    const RegSet Written = writtenBy(MI);
    for (unsigned I = 0; I < ISA::NumGPRs; ++I)
      if (Written >> I & 1)
        Known.erase(A64->X[I]);
  }
  if (Derived) {
    Known[MI.getOperand(0).getReg()] = Derived;
  } else if (auto A = Access::of(MI); A && A->base().getReg() == A64->SP) {
    if (std::optional<int64_t> &SP = Known[A64->SP])
      *SP += A->step().value_or(0);
  }
}

/// If A goes through a copy of sp, makes it do without.
void FoldStackAddresses::fold(Access A, const Pointers &Known) const {
  if (A.base().getReg() == A64->SP)
    return;
  const std::optional<int64_t> Base = Known.lookup(A.base().getReg()),
                               SP = Known.lookup(A64->SP),
                               Displacement = A.displacement();
  if (!Base || !SP || !Displacement)
    return;
  const int64_t Bytes = *Base - *SP + *Displacement;
  if (A.setDisplacement(Bytes)) {
    A.base().ChangeToRegister(A64->SP, /*isDef=*/false);
    return;
  }
  if (!isUInt<20>(Bytes))
    return;

  const Register Borrowed = A64->Address[0];
  Register From = A64->SP;
  for (const int64_t Shift : {12, 0})
    if (const int64_t Part = Bytes >> Shift & 0xfff)
      before(A.instr(), "ADDXri")
          .addDef(Borrowed)
          .addReg(std::exchange(From, Borrowed))
          .addImm(Part)
          .addImm(Shift);
  A.setDisplacement(0);
  A.base().ChangeToRegister(Borrowed, /*isDef=*/false);
  after(A.instr(), "ORRXrs")
      .addDef(Borrowed)
      .addReg(A64->XZR)
      .addReg(A64->Tag)
      .addImm(0);
}

/// Whether MI reads a pointer into the stack, other than sp as a base.
bool FoldStackAddresses::escapes(MachineInstr &MI,
                                 const Pointers &Known) const {
  const std::optional<Access> A = Access::of(MI);
  const auto AsmAddresses = asmAddressOperands(MI);
  for (MachineOperand &Op : MI.all_uses()) {
    if (Op.isUndef())
      continue;
    if (Op.getReg() == A64->SP) {
      if (!Op.isImplicit() && !(A && &Op == &A->base()) &&
          !is_contained(AsmAddresses, &Op))
        return true;
    } else if (any_of(make_first_range(Known), [&](Register R) {
                 return A64->overlaps(R) & A64->overlaps(Op.getReg());
               })) {
      return true;
    }
  }
  return false;
}

/// Merges the state on one more edge into a block's. Returns whether it
/// changed.
static bool merge(std::optional<Pointers> &Into, const Pointers &Edge) {
  if (!Into) {
    Into = Edge;
    return true;
  }
  bool Changed = false;
  for (Register R : make_first_range(Edge))
    Changed |= Into->try_emplace(R).second;
  for (auto &[R, Position] : *Into)
    if (Position && Position != Edge.lookup(R)) {
      Position.reset();
      Changed = true;
    }
  return Changed;
}

void FoldStackAddresses::run(MachineFunction &MF, const MaskPolicy &) {
  std::vector<std::optional<Pointers>> OnEntry(MF.getNumBlockIDs());
  OnEntry[MF.front().getNumber()] = Pointers{{A64->SP, 0}};
  const ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (MachineBasicBlock *MBB : Order) {
      Pointers Known = *OnEntry[MBB->getNumber()];
      for (MachineInstr &MI : *MBB)
        transfer(MI, Known);
      for (const MachineBasicBlock *Successor : MBB->successors())
        Changed |= merge(OnEntry[Successor->getNumber()], Known);
    }

  SmallVector<MachineInstr *> Copies;
  for (MachineBasicBlock *MBB : Order) {
    Pointers Known = *OnEntry[MBB->getNumber()];
    for (MachineInstr &MI : make_early_inc_range(*MBB)) {
      if (MI.isMetaInstruction()) {
        transfer(MI, Known);
        continue;
      }
      const bool IsCopy = derive(MI, Known).has_value();
      if (std::optional<Access> A = Access::of(MI))
        fold(*A, Known);
      if (!IsCopy && escapes(MI, Known))
        return refuse(MI, "it takes an address on the control stack, which "
                          "no pointer in a domain can reach");
      transfer(MI, Known);
      // Unwinding may depend on a frame pointer that the prologue sets.
      if (IsCopy && MI.getOperand(0).getReg() != A64->SP &&
          !MI.getFlag(MachineInstr::FrameSetup))
        Copies.push_back(&MI);
    }
  }
  for (MachineInstr *MI : Copies)
    MI->eraseFromParent();
}

char &hive::FoldStackAddressesID = FoldStackAddresses::ID;
static const RegisterPass<FoldStackAddresses>
    Registration("hive-fold-stack-addresses",
                 "Hive: reach the control stack from sp alone");
