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

std::vector<Sequence> x86::findViolations(const Program &P) {
  std::vector<Sequence> Found;
  for (const CodeRun &Run : P.executableRuns()) {
    DenseSet<uint64_t> Trusted = decodeTrusted(P.Trusted, Run);
    for (const Sequence &S : findForbidden(Run.Bytes, Run.Pages.Start))
      if (S.What != Sequence::Wrpkru || !Trusted.contains(S.Start))
        Found.push_back(S);
  }
  return Found;
}
