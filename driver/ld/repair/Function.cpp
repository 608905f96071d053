//===- Function.cpp - A function's instructions and branches --------------===//
//
// What direct branches reach from the start is code. The rest is reached
// through jump tables, unwinding or other functions, if it is not data that
// assembly has placed there. Data is of no use unless its address is taken.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/repair/Function.h"

using namespace llvm;

namespace hive::repair {

Function::Function(const Image &Program, const References &Named,
                   const Decoder &D, const Extent &Range)
    : Range(Range), Program(Program), Named(Named), D(D),
      Coverage(Range.size()), TakesOwnAddress(Named.mayNameInterior(Range)) {
  bool Complete = follow(Range.Start);
  // With an indirect jump, the address is a label's, for a computed goto.
  if (TakesOwnAddress && !JumpsIndirectly)
    Complete &= !is_contained(Coverage, 0);
  else
    Complete &= followGaps();
  // Arithmetic on a label's address can lead anywhere, as can an exception.
  const Image::Frame *Frame = Program.frameAt(Range.Start);
  KnowsAllTargets = Complete && !(TakesOwnAddress && JumpsIndirectly) &&
                    !(Frame && Frame->HasLandingPads);
  addShortBranchesFromOutside();
}

/// Decodes all that \p Start leads to. Returns whether everything was valid.
bool Function::follow(uint64_t Start) {
  auto IsInterior = [&](uint64_t A) {
    return A != Range.Start && Range.contains(A);
  };
  ArrayRef<uint8_t> Code =
      Program.original(Range.Start).take_front(Range.size());
  bool Valid = true;
  for (SmallVector<uint64_t> Pending{Start}; !Pending.empty();) {
    uint64_t Address = Pending.pop_back_val();
    if (!Range.contains(Address) || Instructions.count(Address))
      continue;
    std::optional<Instruction> I =
        D.decode(Code.drop_front(Address - Range.Start), Address);
    Valid &= I.has_value();
    if (!I)
      continue;
    for (uint64_t Byte = Address; Byte != I->End; ++Byte)
      ++Coverage[Byte - Range.Start];

    // A call within a function is a way to learn the address of what follows.
    bool CallsInterior =
        I->Flow == Instruction::Call && I->Target && IsInterior(*I->Target);
    TakesOwnAddress |= CallsInterior;
    if (I->Fields.isRipRelative())
      TakesOwnAddress |= IsInterior(I->ripTarget());
    else if (Program.HasFixedAddress && !I->Target)
      TakesOwnAddress |= IsInterior(I->Fields.Displacement.Value) ||
                         IsInterior(I->Fields.Immediate.Value);
    JumpsIndirectly |= I->Flow == Instruction::Jump && !I->Target;

    if (I->Target) {
      Targets.insert(*I->Target);
      Pending.push_back(*I->Target);
    }
    if (I->fallsThrough() && !CallsInterior)
      Pending.push_back(I->End);
    Instructions.emplace(Address, std::move(*I));
  }
  return Valid;
}

/// Decodes the rest, and keeps it only if all of it makes sense as code.
bool Function::followGaps() {
  auto Reached = std::make_pair(Instructions, Coverage);
  // Assembly may jump over a prefix, and so run a byte in two ways.
  auto Overlaps = [&] {
    return count_if(Coverage, [](uint8_t Count) { return Count > 1; });
  };
  auto OverlapsBefore = Overlaps();
  bool Valid = true;
  for (uint64_t Offset = 0; Valid && Offset != Range.size(); ++Offset)
    if (!Coverage[Offset])
      Valid = follow(Range.Start + Offset);
  if (Valid && Overlaps() == OverlapsBefore)
    return true;
  std::tie(Instructions, Coverage) = std::move(Reached);
  return false;
}

void Function::addShortBranchesFromOutside() {
  constexpr uint64_t Reach = 130;
  for (uint64_t From : {Range.Start - Reach, Range.End})
    for (uint64_t Address = From; Address != From + Reach; ++Address) {
      ArrayRef<uint8_t> Code = Program.original(Address).take_front(2);
      std::optional<Instruction> I = D.decode(Code, Address);
      if (I && I->Target && Program.sectionAt(Address)->IsCode)
        Targets.insert(*I->Target);
    }
}

const Instruction *Function::instructionAt(uint64_t Address) const {
  if (!Range.contains(Address) || !Coverage[Address - Range.Start])
    return nullptr;
  const Instruction &I = std::prev(Instructions.upper_bound(Address))->second;
  ArrayRef<uint8_t> Counts =
      ArrayRef(Coverage).slice(I.Address - Range.Start, I.End - I.Address);
  bool IsAlone = all_of(Counts, [](uint8_t Count) { return Count == 1; });
  return IsAlone ? &I : nullptr;
}

/// Whether both can move, and \p Second is reached only from \p First.
bool Function::canJoin(const Instruction *First,
                       const Instruction *Second) const {
  // A call must leave its own return address, so it has a window to itself.
  auto CanShare = [](const Instruction *I) {
    return I && !I->Pinned && I->Flow != Instruction::Call;
  };
  return KnowsAllTargets && CanShare(First) && CanShare(Second) &&
         First->fallsThrough() && !Targets.count(Second->Address) &&
         !Named.mayName(Second->Address);
}

std::vector<Window> Function::windowsAround(const Instruction &I) const {
  std::vector<Window> Found;
  if (I.Pinned)
    return Found;
  for (Window Start{&I};;) {
    Window W = Start;
    auto HasRoom = [&] { return W.back()->End - W[0]->Address >= BranchSize; };
    while (!HasRoom() && canJoin(W.back(), instructionAt(W.back()->End)))
      W.push_back(instructionAt(W.back()->End));
    if (HasRoom())
      Found.push_back(W);

    const Instruction *Before = instructionAt(Start[0]->Address - 1);
    if (I.End - Start[0]->Address >= BranchSize || !canJoin(Before, Start[0]))
      break;
    Start.insert(Start.begin(), Before);
  }
  return Found;
}

} // namespace hive::repair
