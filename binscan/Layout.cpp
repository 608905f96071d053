//===- Layout.cpp - Checks where things are mapped ------------------------===//

#include "Layout.h"

#include "Encoding.h"

#include "llvm/ADT/Twine.h"

#include <cstring>

using namespace llvm;
using namespace hive::scan;

namespace {

class LayoutChecker {
public:
  explicit LayoutChecker(const Program &P) : P(P) {}
  Violations run();

private:
  void checkSegment(const Segment &S);
  void checkPair(const Segment &A, const Segment &B);
  void checkWindow(const Domain &D);
  void checkVariables();
  void checkTrustedHalf();
  void checkDoors();
  void checkDoor(uint64_t Address, const hive_door &Door);

  bool isExecutable(Range R) const;
  bool isHostInstruction(uint64_t Address) const;
  void require(bool Holds, uint64_t Address, const Twine &Otherwise) {
    if (!Holds)
      Found.push_back({Address, Otherwise.str()});
  }

  const Program &P;
  Violations Found;
};

} // namespace

/// Under the bfxil scheme, offsets that carry into the tag stay below this.
constexpr uint64_t LowestAddress = 2 * PageSize;

static bool isInstructionOf(Range Code, uint64_t Address) {
  return Code.contains(Address) && Address % InstructionSize == 0;
}

bool LayoutChecker::isExecutable(Range R) const {
  return any_of(P.Segments, [&](const Segment &S) {
    return S.isExecutable() && S.Memory.pages().contains(R);
  });
}

bool LayoutChecker::isHostInstruction(uint64_t Address) const {
  if (Address >= AddressLimit || Address % InstructionSize)
    return false;
  const Segment *S = P.segmentOf({Address, Address + InstructionSize});
  return S && S->isExecutable() && !P.domainAt(Address) &&
         !P.Trusted.contains(Address);
}

void LayoutChecker::checkSegment(const Segment &S) {
  uint64_t At = S.Memory.Start;
  require(At >= LowestAddress, At, "a segment lies in the lowest 128 KiB");
  if (!S.isExecutable())
    return;
  require(!S.isWritable(), At, "a segment is both writable and executable");
  // Linux maps the part that is not in the file writable, whatever the flags.
  require(S.FileSize == S.Memory.size(), At,
          "an executable segment is larger in memory than in the file");
  require(S.Offset % PageSize == At % PageSize, At,
          "an executable segment is not laid out for 64 KiB pages");
}

void LayoutChecker::checkPair(const Segment &A, const Segment &B) {
  uint64_t At = B.Memory.Start;
  if (A.Memory.overlaps(B.Memory))
    return require(false, At, "two segments overlap");
  // The later mapping would replace the earlier one's bytes and permissions.
  if (A.Memory.pages().overlaps(B.Memory.pages()))
    require(A.Flags == B.Flags && !A.isExecutable(), At,
            "two segments share a 64 KiB page, which only data of the same "
            "permissions may");
  if (A.isExecutable() && B.isExecutable())
    require(!Range{A.Offset, A.Offset + A.FileSize}.overlaps(
                {B.Offset, B.Offset + B.FileSize}),
            At, "two executable segments map the same part of the file");
}

void LayoutChecker::checkWindow(const Domain &D) {
  uint64_t At = D.Code.Start;
  Range Window = D.window();
  std::string Code = "the code of " + D.Title;
  if (At != Window.Start)
    return require(false, At, Code + " does not start an aligned 8 MiB window");
  // Or it could fall out, or leave an address outside in x30 by a last call.
  require(D.Code.End < Window.End, At,
          Code + " does not stop short of the end of its 8 MiB window");
  require(D.Code.isAligned(PageSize), At, Code + " is not whole 64 KiB pages");
  require(isExecutable(D.Code), At, Code + " is not an executable segment");
  require(P.domainAt(At) == &D, At, D.Title + " shares its window");
  require(!P.Trusted.overlaps(Window), At,
          "trusted code lies in the window of " + D.Title);

  Range Rest{D.Code.pages().End, Window.End};
  for (const Segment &S : P.Segments)
    require(!S.Flags || !S.Memory.overlaps(Rest),
            std::max(S.Memory.Start, Rest.Start),
            "something else is mapped in the window of " + D.Title);
}

/// The runtime retags or protects these pages, so each must have one owner.
void LayoutChecker::checkVariables() {
  std::vector<std::pair<Range, std::string>> Parts;
  for (const Domain &D : P.Domains)
    for (Range R : {D.Data, D.Bss})
      Parts.emplace_back(R, "the variables of " + D.Title);
  Parts.emplace_back(P.Routes.pages(), "the routes");

  for (auto [Index, Part] : enumerate(Parts)) {
    const auto &[R, Name] = Part;
    if (R.empty())
      continue;
    require(R.isAligned(PageSize), R.Start,
            Name + " are not whole 64 KiB pages");
    bool IsWritable = false;
    for (const Segment &S : P.Segments)
      IsWritable |= S.isWritable() && S.Memory.pages().contains(R);
    require(IsWritable, R.Start, Name + " are not in a writable segment");
    for (const auto &[Other, OtherName] : ArrayRef(Parts).take_front(Index))
      require(!R.overlaps(Other), R.Start,
              Twine(Name) + " overlap " + OtherName);
  }
}

void LayoutChecker::checkTrustedHalf() {
  uint64_t At = P.Trusted.Start;
  if (P.Domains.empty())
    return require(P.Trusted.empty(), At,
                   "a program with no domain has trusted code");
  require(P.Trusted.isAligned(InstructionSize) && isExecutable(P.Trusted), At,
          "the trusted code is not in an executable segment");
  for (uint64_t Gate : P.Gates)
    require(isInstructionOf(P.Trusted, Gate), Gate,
            "a gate is not in the trusted code");
  require(P.Unwind.empty() || P.constantBytes(P.Unwind), P.Unwind.Start,
          "the unwind table is not in a read-only segment");
}

void LayoutChecker::checkDoor(uint64_t Address, const hive_door &Door) {
  std::string Name =
      "door " + std::to_string((Address - P.Doors.Start) >> HIVE_DOOR_SHIFT);
  require((Door.argument_size | Door.result_size) % 16 == 0, Address,
          Name + " has a size that is not a multiple of 16");
  require(!Door.flags, Address, Name + " has unknown flags");
  if (Door.party > P.Domains.size())
    return require(false, Address, Name + " leads to no known party");
  if (Door.party == HIVE_HOST_PARTY)
    return require(isHostInstruction(Door.thunk), Address,
                   "the thunk of " + Name + " is not in the code of the host");
  const Domain &D = P.Domains[Door.party - 1];
  require(isInstructionOf(D.Code, Door.thunk), Address,
          "the thunk of " + Name + " is not in the code of " + D.Title);
}

void LayoutChecker::checkDoors() {
  if (P.Doors.empty())
    return;
  uint64_t At = P.Doors.Start;
  std::optional<StringRef> Table = P.constantBytes(P.Doors);
  if (!Table)
    return require(false, At, "the doors are not in a read-only segment");
  if (Table->size() % sizeof(hive_door))
    return require(false, At, "the table of doors ends in the middle of one");
  for (size_t Offset = 0; Offset != Table->size();
       Offset += sizeof(hive_door)) {
    hive_door Door;
    std::memcpy(&Door, Table->data() + Offset, sizeof Door);
    checkDoor(At + Offset, Door);
  }
}

Violations LayoutChecker::run() {
  require(!P.IsDynamic, P.Entry,
          "the program is linked dynamically, so it can load unscanned code");
  require(!P.HasExecutableStack, P.Entry,
          "the stack is both writable and executable");
  require(isHostInstruction(P.Entry), P.Entry,
          "the entry point is not in the code of the host");
  require(P.constantBytes(P.Note) == P.NoteBytes, P.Note.Start,
          "the Hive note is not mapped read-only at its address");

  for (auto [Index, S] : enumerate(P.Segments)) {
    checkSegment(S);
    for (const Segment &Earlier : ArrayRef(P.Segments).take_front(Index))
      checkPair(Earlier, S);
  }
  for (const Domain &D : P.Domains)
    checkWindow(D);
  checkVariables();
  checkTrustedHalf();
  checkDoors();
  return std::move(Found);
}

Violations hive::scan::checkLayout(const Program &P) {
  return LayoutChecker(P).run();
}
