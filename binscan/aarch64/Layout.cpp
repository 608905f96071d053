//===- Layout.cpp - Checks segments, windows and gates --------------------===//

#include "Layout.h"

#include "Encoding.h"

#include "binscan/Layout.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::aarch64;

namespace {

class Checker : LayoutChecker {
public:
  Checker(const Program &P, Violations &Found)
      : LayoutChecker(P, InstructionSize, Found) {}
  void run();

private:
  void checkWindow(const Domain &D);
};

} // namespace

/// Under the bfxil scheme, offsets that carry into the tag stay below this.
constexpr uint64_t LowestAddress = 128 << 10;

void Checker::checkWindow(const Domain &D) {
  uint64_t At = D.Code.Start;
  Range Window = D.Window;
  std::string Code = "the code of " + D.Title;
  if (At != Window.Start)
    return require(false, At, Code + " does not start an aligned 8 MiB window");
  // Or it could fall out, or leave an address outside in x30 by a last call.
  require(D.Code.End < Window.End, At,
          Code + " does not stop short of the end of its 8 MiB window");
  require(D.Code.isAligned(P.pageSize()), At,
          Code + " is not whole 64 KiB pages");
  require(isExecutable(D.Code), At, Code + " is not an executable segment");
  require(P.domainAt(At) == &D, At, D.Title + " shares its window");
  require(!P.Trusted.overlaps(Window), At,
          "trusted code lies in the window of " + D.Title);

  Range Rest{P.pages(D.Code).End, Window.End};
  for (const Segment &S : P.Segments)
    require(!S.Flags || !S.Memory.overlaps(Rest),
            std::max(S.Memory.Start, Rest.Start),
            "something else is mapped in the window of " + D.Title);
}

void Checker::run() {
  require(!P.HasInterpreter && P.Dynamic.empty(), P.Entry,
          "the program is linked dynamically, so it can load unscanned code");
  checkSegments();
  for (const Segment &S : P.Segments)
    require(S.Memory.Start >= LowestAddress, S.Memory.Start,
            "a segment lies in the lowest 128 KiB");
  checkImage();
  for (const Domain &D : P.Domains)
    checkWindow(D);
  checkOwnedPages({P.pages(P.Routes), "the routes"});
  for (uint64_t Gate : P.Gates)
    require(P.Domains.empty() || isInstructionOf(P.Trusted, Gate), Gate,
            "a gate is not in the trusted code");

  if (std::optional<StringRef> Table = P.constantBytes(P.Doors))
    checkDoors(*Table);
  else
    require(P.Doors.empty(), P.Doors.Start,
            "the doors are not in a read-only segment");
}

void aarch64::checkLayout(const Program &P, Violations &Found) {
  Checker(P, Found).run();
}
