//===- Code.cpp - Searches every executable page --------------------------===//

#include "Code.h"

#include "Gates.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::x86;

void x86::searchRun(const CodeRun &Run, Range Trusted, const Decoder &MC,
                    function_ref<void(const Sequence &, Fault)> Report) {
  if (!Run.Pages.contains(Trusted))
    Trusted = {};
  // An instruction of the trusted code starts here. Past bytes that do not
  // decode nobody can tell where the next does, so they end it.
  uint64_t Next = Trusted.Start;
  forEachForbidden(Run.Bytes, Run.Pages.Start, [&](const Sequence &S) {
    if (!Trusted.contains(S.Start))
      return Report(S, Fault::Untrusted);
    while (Next < S.Start) {
      uint64_t Size = MC.size(Run.from(Next).take_front(Trusted.End - Next));
      Next = Size ? Next + Size : Trusted.End;
    }
    if (Next != S.Start || S.End > Trusted.End)
      Report(S, Fault::Hidden);
    else if (!isChecked(S, Trusted, Run, MC))
      Report(S, Fault::Unchecked);
  });
}

std::vector<Sequence> x86::findViolations(const Program &P) {
  const Decoder MC;
  std::vector<Sequence> Found;
  for (const CodeRun &Run : P.executableRuns())
    searchRun(Run, P.Trusted, MC,
              [&](const Sequence &S, Fault) { Found.push_back(S); });
  return Found;
}
