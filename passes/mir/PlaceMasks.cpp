//===- PlaceMasks.cpp - Force the tag onto every access -------------------===//
//
// x18 holds the tag and never changes, so no mask waits for an earlier one:
//
//   ldr x0, [x1]        and x14, x1, #0x7fffffffffffff
//                       ldr x0, [x18, x14]
//
//   ldr x0, [x1, #8]    and x14, x1, #0x7fffffffffffff
//                       orr x15, x18, x14
//                       ldr x0, [x15, #8]
//
// x14, x15 and x13 are a cache: a step is left out where its result is there
// already. That only saves instructions. Isolation does not depend on it,
// because these registers never hold anything but a masked address.
//
// In a sandbox x13 always points into the arena, and serves for every store:
//
//   str x0, [x1, #8]    bfxil x13, x1, #0, #44
//                       str x0, [x13, #8]
//
// The pair is never shortened, since a report finds the true address from it.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/mir/Access.h"
#include "passes/mir/MaskingPass.h"
#include "passes/mir/Pipeline.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/LiveRegUnits.h"

#define DEBUG_TYPE "hive-place-masks"

using namespace llvm;
using namespace hive;

STATISTIC(NumMasks, "Number of masking instructions inserted");

static constexpr StringLiteral OneOperand =
    "in a sandbox, inline assembly can have only one memory operand";

namespace {

/// For x14 and each xA, the registers that it is the masked copy of.
struct Cache {
  RegSet Offset = 0;
  std::array<RegSet, 2> Address = {};

  /// Keeps what Other also has, and returns whether anything was lost.
  bool intersect(const Cache &Other) {
    const Cache Old = *this;
    Offset &= Other.Offset;
    for (auto [Mine, Theirs] : zip_equal(Address, Other.Address))
      Mine &= Theirs;
    return Offset != Old.Offset || Address != Old.Address;
  }
};

/// For each register, roughly the chance that it is soon used as a base.
using Demand = std::array<float, ISA::NumGPRs>;

/// What an instruction means to the cache.
struct Step {
  MachineInstr *MI;
  SmallVector<MachineOperand *, 2> Bases;
  /// The opcode of the [x18, x14] form, where that applies.
  unsigned Indexed = 0;
  bool KeepsToArena = false;
  RegSet Written = 0, MovedFrom = 0;
  Demand Later = {};
};

class PlaceMasks : public MaskingPass {
public:
  static inline char ID;
  PlaceMasks() : MaskingPass(ID) {}

private:
  bool appliesTo(const MaskPolicy &Policy) const override {
    return Policy.Scheme == MaskScheme::Tuned;
  }
  void run(MachineFunction &MF, const MaskPolicy &Policy) override;

  Step describe(MachineInstr &MI) const;
  void estimateDemand(MachineFunction &MF);
  void keepToArena(const Step &S) const;
  void mask(const Step &S, Cache &Held, bool Emit) const;
  Cache walk(const MachineBasicBlock &MBB, Cache Held, bool Emit) const;
  void retargetPages(MachineBasicBlock &MBB) const;

  bool IsSandbox = false;
  /// By block number.
  std::vector<std::vector<Step>> Steps;
};

} // namespace

Step PlaceMasks::describe(MachineInstr &MI) const {
  Step S{&MI, basesToMask(MI)};
  if (const auto A = Access::of(MI); A && A->displacement() == 0)
    S.Indexed = A->opcodeFor(Access::Form::Index64);
  // LLVM says that an ordered load may store, so that nothing moves across it.
  S.KeepsToArena = IsSandbox && MI.mayStore() &&
                   !nameOf(MI).starts_with("LDAR") &&
                   !nameOf(MI).starts_with("LDAP");
  S.Written = writtenBy(MI);
  // Losing the cache is as if every register had changed.
  if (MI.isCall() || MI.isInlineAsm() ||
      S.Written & A64->overlaps(A64->Address[0]))
    S.Written = maskTrailingOnes<RegSet>(ISA::NumGPRs);
  else if (const Register Source = movedRegister(MI))
    S.MovedFrom = A64->overlaps(Source);
  return S;
}

void PlaceMasks::estimateDemand(MachineFunction &MF) {
  // Each access in between may evict the copy.
  constexpr float Decay = 0.9F;
  // Enough to see round two nested loops.
  constexpr unsigned Rounds = 3;
  std::vector<Demand> OnEntry(MF.getNumBlockIDs());
  for (unsigned Round = 0; Round < Rounds; ++Round)
    for (MachineBasicBlock *MBB : post_order(&MF)) {
      Demand Wanted = {};
      for (auto To = MBB->succ_begin(); To != MBB->succ_end(); ++To) {
        const float Chance = float(MBB->getSuccProbability(To).getNumerator()) /
                             float(BranchProbability::getDenominator());
        for (auto [Sum, Part] : zip_equal(Wanted, OnEntry[(*To)->getNumber()]))
          Sum += Chance * Part;
      }
      for (Step &S : reverse(Steps[MBB->getNumber()])) {
        float Overwritten = 0;
        for (RegSet Set = S.Written; Set; Set &= Set - 1)
          Overwritten = std::exchange(Wanted[countr_zero(Set)], 0);
        if (S.MovedFrom) {
          float &Source = Wanted[countr_zero(S.MovedFrom)];
          Source = std::max(Source, Overwritten);
        }
        S.Later = Wanted;
        for (const MachineOperand *Base : S.Bases) {
          for (float &Chance : Wanted)
            Chance *= Decay;
          Wanted[countr_zero(A64->overlaps(Base->getReg()))] = 1;
        }
      }
      OnEntry[MBB->getNumber()] = Wanted;
    }
}

static float demandFor(RegSet Set, const Demand &Wanted) {
  float Most = 0;
  for (; Set; Set &= Set - 1)
    Most = std::max(Most, Wanted[countr_zero(Set)]);
  return Most;
}

void PlaceMasks::keepToArena(const Step &S) const {
  if (S.Bases.size() > 1)
    return refuse(*S.MI, OneOperand);
  const Register Store = A64->Address[1];
  for (MachineOperand *Base : S.Bases) {
    before(*S.MI, "BFMXri")
        .addDef(Store)
        .addReg(Store)
        .add(*Base)
        .addImm(0)
        .addImm(HIVE_ARENA_BITS - 1);
    Base->ChangeToRegister(Store, /*isDef=*/false);
    ++NumMasks;
  }
}

void PlaceMasks::mask(const Step &S, Cache &Held, bool Emit) const {
  constexpr unsigned Low55Bits = 1 << 12 | 54; // Encoded as N:immr:imms.
  MachineInstr &MI = *S.MI;
  std::array<bool, 2> InUse = {false, IsSandbox};
  for (MachineOperand *Operand : S.Bases) {
    const RegSet Base = A64->overlaps(Operand->getReg());
    const auto *Hit =
        find_if(Held.Address, [&](RegSet Copies) { return Copies & Base; });
    size_t Slot = Hit - Held.Address.begin();

    if (Hit == Held.Address.end()) {
      if (!(Held.Offset & Base)) {
        Held.Offset = Base;
        if (Emit) {
          before(MI, "ANDXri")
              .addDef(A64->Offset)
              .add(*Operand)
              .addImm(Low55Bits);
          ++NumMasks;
        }
      }
      if (S.Indexed) {
        if (Emit) {
          before(MI, TII->getName(S.Indexed))
              .add(MI.getOperand(0))
              .addReg(A64->Tag)
              .addReg(A64->Offset)
              .addImm(0)
              .addImm(0)
              .copyImplicitOps(MI)
              .cloneMemRefs(MI);
          MI.eraseFromParent();
        }
        return;
      }
      Slot = InUse[0] || (!InUse[1] && demandFor(Held.Address[1], S.Later) <
                                           demandFor(Held.Address[0], S.Later));
      if (Emit && InUse[Slot])
        return refuse(MI, IsSandbox ? StringRef(OneOperand)
                                    : "inline assembly can have only two "
                                      "memory operands");
      Held.Address[Slot] = Held.Offset;
      if (Emit) {
        before(MI, "ORRXrs")
            .addDef(A64->Address[Slot])
            .addReg(A64->Tag)
            .addReg(A64->Offset)
            .addImm(0);
        ++NumMasks;
      }
    }
    InUse[Slot] = true;
    if (Emit)
      Operand->ChangeToRegister(A64->Address[Slot], /*isDef=*/false);
  }
}

Cache PlaceMasks::walk(const MachineBasicBlock &MBB, Cache Held,
                       bool Emit) const {
  for (const Step &S : Steps[MBB.getNumber()]) {
    if (!S.KeepsToArena)
      mask(S, Held, Emit);
    else if (Emit)
      keepToArena(S);
    auto Update = [&](RegSet &Copies) {
      Copies = Copies & S.MovedFrom ? Copies | S.Written : Copies & ~S.Written;
    };
    Update(Held.Offset);
    for_each(Held.Address, Update);
  }
  return Held;
}

/// A page address needs no mask, so where nothing else wants it,
/// "adrp x8; and x14, x8" becomes "adrp x14".
void PlaceMasks::retargetPages(MachineBasicBlock &MBB) const {
  LiveRegUnits Live(*TRI);
  Live.addLiveOuts(MBB);
  // The masks that are the last reader of their register.
  std::array<MachineInstr *, ISA::NumGPRs> LastReader = {};
  for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
    if (MI.isDebugInstr())
      continue;
    if (nameOf(MI) == "ADRP") {
      const RegSet Page = A64->overlaps(MI.getOperand(0).getReg());
      if (MachineInstr *Mask =
              std::exchange(LastReader[countr_zero(Page)], nullptr)) {
        Live.stepBackward(MI);
        before(*Mask, "ADRP").addDef(A64->Offset).add(MI.getOperand(1));
        Mask->eraseFromParent();
        MI.eraseFromParent();
        continue;
      }
    }
    RegSet Touched = writtenBy(MI);
    for (const MachineOperand &Use : MI.all_uses())
      Touched |= A64->overlaps(Use.getReg());
    for (; Touched; Touched &= Touched - 1)
      LastReader[countr_zero(Touched)] = nullptr;
    if (nameOf(MI) == "ANDXri" && MI.getOperand(0).getReg() == A64->Offset)
      if (const Register Base = MI.getOperand(1).getReg(); Live.available(Base))
        LastReader[countr_zero(A64->overlaps(Base))] = &MI;
    Live.stepBackward(MI);
  }
}

void PlaceMasks::run(MachineFunction &MF, const MaskPolicy &Policy) {
  IsSandbox = Policy.IsSandbox;
  Steps.assign(MF.getNumBlockIDs(), {});
  std::vector<std::optional<Cache>> OnEntry(MF.getNumBlockIDs());
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB)
      if (!MI.isDebugInstr())
        Steps[MBB.getNumber()].push_back(describe(MI));
    // These are entered from the middle of another block, or from nowhere.
    if (MBB.isEntryBlock() || MBB.isEHPad() ||
        MBB.isInlineAsmBrIndirectTarget())
      OnEntry[MBB.getNumber()] = Cache();
  }
  estimateDemand(MF);

  // What a block may assume only ever shrinks, so this ends.
  const ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MachineBasicBlock *MBB : Order) {
      const Cache Held = walk(*MBB, *OnEntry[MBB->getNumber()], /*Emit=*/false);
      for (const MachineBasicBlock *Successor : MBB->successors()) {
        std::optional<Cache> &Assumed = OnEntry[Successor->getNumber()];
        if (Assumed)
          Changed |= Assumed->intersect(Held);
        else
          Assumed = Held;
      }
    }

  for (MachineBasicBlock &MBB : MF) {
    walk(MBB, OnEntry[MBB.getNumber()].value_or(Cache()), /*Emit=*/true);
    retargetPages(MBB);
  }
  Steps.clear();
}

char &hive::PlaceMasksID = PlaceMasks::ID;
static const RegisterPass<PlaceMasks>
    Registration(DEBUG_TYPE, "Hive: force the tag onto every access");
