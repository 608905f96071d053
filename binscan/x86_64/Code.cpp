//===- Code.cpp - Searches every executable page --------------------------===//

#include "Code.h"

#include "Decoder.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::x86;

/// Where the trusted code's instructions start. Past bytes that do not decode
/// nobody can tell, so there the list ends.
static DenseSet<uint64_t> decodeTrusted(Range Trusted, const CodeRun &Run) {
  DenseSet<uint64_t> Starts;
  if (!Run.Pages.contains(Trusted))
    return Starts;
  Decoder MC;
  for (uint64_t At = Trusted.Start; At != Trusted.End;) {
    uint64_t Size = MC.size(Run.from(At).take_front(Trusted.End - At));
    if (!Size)
      break;
    Starts.insert(At);
    At += Size;
  }
  return Starts;
}

/// Whether a gate may hold \p S. An xrstor must be followed by a trap for the
/// case that it was asked to load PKRU.
static bool suitsGate(const Sequence &S, const CodeRun &Run) {
  static constexpr uint8_t CheckedXrstor[] = {
      0x0f, 0xae, 0x6c, 0x24, 0x48, // xrstor 0x48(%rsp)
      0xa9, 0x00, 0x02, 0x00, 0x00, // test $0x200, %eax
      0x75, 0x01, 0xc3, 0xcc};      // jnz 1f; ret; 1: int3
  return S.What == Sequence::Wrpkru ||
         Run.from(S.Start).take_front(sizeof CheckedXrstor) ==
             ArrayRef(CheckedXrstor);
}

std::vector<Sequence> x86::findViolations(const Program &P) {
  std::vector<Sequence> Found;
  for (const CodeRun &Run : P.executableRuns()) {
    DenseSet<uint64_t> Trusted = decodeTrusted(P.Trusted, Run);
    for (const Sequence &S : findForbidden(Run.Bytes, Run.Pages.Start))
      if (!Trusted.contains(S.Start) || !suitsGate(S, Run))
        Found.push_back(S);
  }
  return Found;
}
