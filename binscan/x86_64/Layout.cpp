//===- Layout.cpp - Checks segments and relocations -----------------------===//

#include "Layout.h"

#include "binscan/Layout.h"

#include "llvm/Support/Endian.h"

#include <cstddef>

using namespace llvm;
using namespace llvm::ELF;
using namespace hive::scan;
using namespace hive::scan::x86;

namespace {

class Checker : LayoutChecker {
public:
  Checker(const Program &P, const Dynamic &Loader, Violations &Found)
      : LayoutChecker(P, /*InstructionAlignment=*/1, Found), Loader(Loader) {}
  void run();

private:
  void checkCodeIsConstant();
  void checkCodeOwners();
  void checkBinding();
  Range checkTables();
  void checkUnshared(const Part &Owned);
  void checkRelocatedDoors();

  const Dynamic &Loader;
};

} // namespace

static bool isGotSlot(const Relocation &R) {
  return R.Type == R_X86_64_GLOB_DAT || R.Type == R_X86_64_JUMP_SLOT;
}

/// Empty if the address is impossible. A copy relocation can write more than
/// this, or less.
static Range bytesOf(const Relocation &R) {
  if (R.Address >= AddressLimit)
    return {AddressLimit, AddressLimit};
  uint64_t Size = R.Type == R_X86_64_COPY      ? 1
                  : R.Type == R_X86_64_TLSDESC ? 16
                                               : 8;
  return {R.Address, R.Address + Size};
}

/// The code that runs is the code that was searched.
void Checker::checkCodeIsConstant() {
  require(P.DeclaresStack, P.Entry,
          "there is no PT_GNU_STACK, so stacks are executable");
  require(!Loader.HasTextRelocations, P.Dynamic.Start,
          "the loader is asked to make code writable, for text relocations");
  for (const Relocation &R : Loader.Relocations) {
    const Segment *S = P.segmentOf(bytesOf(R));
    require(S && S->isWritable(), R.Address,
            "a relocation is not in a writable segment");
  }
  for (const Segment &S : P.Segments)
    require(
        S.Flags != PF_X, S.Memory.Start,
        "a segment is execute-only, for which Linux takes a protection key");
}

void Checker::checkCodeOwners() {
  require(P.Trusted.isAligned(P.pageSize()), P.Trusted.Start,
          "the trusted code is not whole " + Page + "s");
  for (uint64_t Gate : P.Gates)
    require(!Gate, Gate, "the note lists a gate, which only AArch64's does");
  for (auto [Index, D] : enumerate(P.Domains)) {
    std::string Code = "the code of " + D.Title;
    require(D.Code.empty() || isExecutable(D.Code), D.Code.Start,
            Code + " is not in an executable segment");
    require(!D.Code.overlaps(P.Trusted), D.Code.Start,
            Code + " overlaps the trusted code");
    for (const Domain &Other : ArrayRef(P.Domains).take_front(Index))
      require(!D.Code.overlaps(Other.Code), D.Code.Start,
              Code + " overlaps that of " + Other.Title);
  }
}

/// Domains and the trusted half use the GOT, so the host must not write it.
void Checker::checkBinding() {
  // glibc rounds both ends down.
  Range Sealed{alignDown(P.Relro.Start, P.pageSize()),
               alignDown(P.Relro.End, P.pageSize())};
  if (Sealed.empty())
    return require(
        false, P.Entry,
        "nothing is made read-only after relocation: link with -z relro");
  if (P.Dynamic.empty())
    return;
  if (!Loader.BindsNow)
    return require(false, P.Dynamic.Start,
                   "symbols are bound lazily: link with -z now");
  require(Sealed.contains(P.Dynamic) || P.constantBytes(P.Dynamic),
          P.Dynamic.Start, "the dynamic segment stays writable");
  for (const Relocation &R : Loader.Relocations)
    require(!isGotSlot(R) || Sealed.contains(bytesOf(R)), R.Address,
            "a slot of the GOT stays writable");
}

/// Returns the pages of the doors and routes, which the runtime seals together.
Range Checker::checkTables() {
  Range Tables = P.Doors.empty() ? P.Routes : P.Doors;
  if (Tables.empty())
    return Tables;
  if (!P.Doors.empty() && !P.Routes.empty()) {
    require(P.Doors.End <= P.Routes.Start, P.Routes.Start,
            "the routes do not follow the doors");
    Tables.End = std::max(P.Doors.End, P.Routes.End);
  }
  require(Tables.Start % P.pageSize() == 0, Tables.Start,
          "the doors and routes do not start a page");
  require(P.Routes.size() % sizeof(hive_route) == 0, P.Routes.Start,
          "the table of routes ends in the middle of one");
  for (const Relocation &R : Loader.Relocations) {
    if (!P.pages(Tables).overlaps(bytesOf(R)) || P.Doors.overlaps(bytesOf(R)))
      continue;
    uint64_t Field = (R.Address - P.Routes.Start) % sizeof(hive_route);
    if (!P.Routes.contains(R.Address))
      require(false, R.Address,
              "other data shares a page with the doors and routes");
    else
      require(Field == offsetof(hive_route, pointer) ||
                  Field == offsetof(hive_route, target),
              R.Address, "a relocation changes the party of a route");
  }
  return P.pages(Tables);
}

/// Nothing that the loader or the host's libc uses may lie in \p Owned.
void Checker::checkUnshared(const Part &Owned) {
  auto Exclude = [&](Range Other, StringRef Name) {
    require(!Owned.Pages.overlaps(Other),
            std::max(Owned.Pages.Start, Other.Start),
            Owned.Name + " share a page with " + Name);
  };
  Exclude(P.Relro, "the RELRO segment");
  Exclude(P.HostThreadLocals, "the host's thread-locals");
  for (const Relocation &R : Loader.Relocations)
    if (R.Type == R_X86_64_COPY)
      Exclude(bytesOf(R), "a shared library's variable");
}

void Checker::checkRelocatedDoors() {
  if (P.Doors.empty())
    return;
  std::optional<StringRef> Initial = P.initialBytes(P.Doors);
  if (!Initial)
    return require(false, P.Doors.Start, "the doors are not in the file");

  std::string Table = Initial->str();
  std::vector<unsigned> Biases(divideCeil(Table.size(), sizeof(hive_door)));
  for (const Relocation &R : Loader.Relocations) {
    if (!P.Doors.overlaps(bytesOf(R)))
      continue;
    uint64_t Offset = R.Address - P.Doors.Start;
    if (R.Type != R_X86_64_RELATIVE || !P.Doors.contains(bytesOf(R)) ||
        Offset % sizeof(hive_door) != offsetof(hive_door, thunk)) {
      require(false, R.Address,
              "a relocation does more to a door than add the load bias to its "
              "thunk");
      continue;
    }
    support::endian::write64le(&Table[Offset], R.Addend);
    ++Biases[Offset / sizeof(hive_door)];
  }
  for (auto [Index, Count] : enumerate(Biases))
    require(Count == 1 || !P.IsPositionIndependent,
            P.Doors.Start + Index * sizeof(hive_door),
            "the thunk of door " + Twine(Index) +
                " does not move with the program");
  checkDoors(Table);
}

void Checker::run() {
  checkSegments();
  checkCodeIsConstant();
  if (P.Kind == FileKind::Library)
    return;

  checkImage();
  checkCodeOwners();
  checkBinding();
  for (const Part &Owned :
       checkOwnedPages({checkTables(), "the doors and routes"}))
    checkUnshared(Owned);
  checkRelocatedDoors();
}

void x86::checkLayout(const Program &P, const Dynamic &Loader,
                      Violations &Found) {
  Checker(P, Loader, Found).run();
}
