//===- Layout.cpp - Layout rules that all machines share ------------------===//

#include "Layout.h"

#include <cstring>

using namespace llvm;
using namespace hive::scan;

LayoutChecker::LayoutChecker(const Program &P, uint64_t InstructionAlignment,
                             Violations &Found)
    : P(P), Page(std::to_string(P.pageSize() >> 10) + " KiB page"),
      Found(Found), InstructionAlignment(InstructionAlignment) {}

bool LayoutChecker::isExecutable(Range R) const {
  return any_of(P.Segments, [&](const Segment &S) {
    return S.isExecutable() && P.pages(S.Memory).contains(R);
  });
}

bool LayoutChecker::isHostInstruction(uint64_t Address) const {
  if (Address >= AddressLimit || Address % InstructionAlignment)
    return false;
  const Segment *S = P.segmentOf({Address, Address + InstructionAlignment});
  return S && S->isExecutable() && !P.domainAt(Address) &&
         !P.Trusted.contains(Address);
}

void LayoutChecker::checkSegment(const Segment &S) {
  uint64_t At = S.Memory.Start;
  if (!S.isExecutable())
    return;
  require(!S.isWritable(), At, "a segment is both writable and executable");
  // Linux maps the part that is not in the file writable, whatever the flags.
  require(S.FileSize == S.Memory.size(), At,
          "an executable segment is larger in memory than in the file");
  require(S.Offset % P.pageSize() == At % P.pageSize(), At,
          "an executable segment is not laid out for " + Page + "s");
}

void LayoutChecker::checkPair(const Segment &A, const Segment &B) {
  uint64_t At = B.Memory.Start;
  if (A.Memory.overlaps(B.Memory))
    return require(false, At, "two segments overlap");
  // The later mapping would replace the earlier one's bytes and permissions.
  if (P.pages(A.Memory).overlaps(P.pages(B.Memory))) {
    if (A.Flags != B.Flags || A.isExecutable())
      require(false, At,
              "two segments share a " + Page +
                  ", which only data of the same permissions may");
    else
      require(A.FileSize == A.Memory.size() && B.FileSize != 0 &&
                  B.Offset - A.Offset == At - A.Memory.Start,
              At, "two segments give one " + Page + " different contents");
  }
  if (A.isExecutable() && B.isExecutable())
    require(!Range{A.Offset, A.Offset + A.FileSize}.overlaps(
                {B.Offset, B.Offset + B.FileSize}),
            At, "two executable segments map the same part of the file");
}

void LayoutChecker::checkSegments() {
  require(!P.HasExecutableStack, P.Entry,
          "the stack is both writable and executable");
  for (auto [Index, S] : enumerate(P.Segments)) {
    checkSegment(S);
    for (const Segment &Earlier : ArrayRef(P.Segments).take_front(Index))
      checkPair(Earlier, S);
  }
}

void LayoutChecker::checkImage() {
  require(isHostInstruction(P.Entry), P.Entry,
          "the entry point is not in the code of the host");
  require(P.constantBytes(P.Note) == P.NoteBytes, P.Note.Start,
          "the Hive note is not mapped read-only at its address");

  uint64_t At = P.Trusted.Start;
  if (P.Domains.empty())
    return require(P.Trusted.empty(), At,
                   "a program with no domain has trusted code");
  // The runtime finds the load bias from it, and so every range of the note.
  require(P.NoteSelf == P.Note.Start, P.Note.Start,
          "the Hive note is wrong about its own address");
  require(P.Trusted.isAligned(InstructionAlignment) && isExecutable(P.Trusted),
          At, "the trusted code is not in an executable segment");
  require(P.Unwind.empty() || P.constantBytes(P.Unwind), P.Unwind.Start,
          "the unwind table is not in a read-only segment");
}

/// The runtime retags, rekeys or seals these pages.
std::vector<LayoutChecker::Part> LayoutChecker::checkOwnedPages(Part Tables) {
  std::vector<Part> Parts;
  for (const Domain &D : P.Domains) {
    for (Range R : {D.Data, D.Bss})
      Parts.push_back({R, "the variables of " + D.Title});
    require(D.ThreadLocals.empty() || D.Data.contains(D.ThreadLocals),
            D.ThreadLocals.Start,
            "the thread-locals of " + D.Title + " are not among its variables");
  }
  Parts.push_back(std::move(Tables));

  for (auto [Index, Each] : enumerate(Parts)) {
    const auto &[R, Name] = Each;
    if (R.empty())
      continue;
    require(R.isAligned(P.pageSize()), R.Start,
            Name + " are not whole " + Page + "s");
    bool IsWritable = false;
    for (const Segment &S : P.Segments)
      IsWritable |= S.isWritable() && P.pages(S.Memory).contains(R);
    require(IsWritable, R.Start, Name + " are not in a writable segment");
    for (const auto &[Other, OtherName] : ArrayRef(Parts).take_front(Index))
      require(!R.overlaps(Other), R.Start,
              Twine(Name) + " overlap " + OtherName);
  }
  return Parts;
}

void LayoutChecker::checkDoor(uint64_t Address, const hive_door &Door) {
  std::string Name =
      "door " + std::to_string((Address - P.Doors.Start) >> HIVE_DOOR_SHIFT);
  require((Door.argument_size | Door.result_size) % 16 == 0, Address,
          Name + " has a size that is not a multiple of 16");
  require(!(Door.flags & ~(HIVE_DOOR_LANDING | HIVE_DOOR_RECOVERS)), Address,
          Name + " has unknown flags");
  if (Door.party > P.Domains.size())
    return require(false, Address, Name + " leads to no known party");
  if (Door.party == HIVE_HOST_PARTY)
    return require(isHostInstruction(Door.thunk), Address,
                   "the thunk of " + Name + " is not in the code of the host");
  const Domain &D = P.Domains[Door.party - 1];
  require(isInstructionOf(D.Code, Door.thunk), Address,
          "the thunk of " + Name + " is not in the code of " + D.Title);
}

void LayoutChecker::checkDoors(StringRef Table) {
  uint64_t At = P.Doors.Start;
  if (Table.size() % sizeof(hive_door))
    return require(false, At, "the table of doors ends in the middle of one");
  for (size_t Offset = 0; Offset != Table.size(); Offset += sizeof(hive_door)) {
    hive_door Door;
    std::memcpy(&Door, Table.data() + Offset, sizeof Door);
    checkDoor(At + Offset, Door);
  }
}
