//===- Rules.cpp - Holds a program to the rules for keys ------------------===//

#include "binscan/Rules.h"

#include "Code.h"
#include "Decoder.h"
#include "Layout.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hive;
using namespace hive::scan;
using namespace hive::scan::x86;

namespace {

class X86Rules final : public Rules {
public:
  X86Rules(const Program &P, Dynamic Loader)
      : P(P), Loader(std::move(Loader)) {}

  void checkLayout(Violations &Found) override {
    x86::checkLayout(P, Loader, Found);
  }
  void checkCode(Violations &Found, std::vector<ScannedCode> &Code) override;
  void describe(Finding &F, const Symbols &Names) override;

private:
  uint64_t decodingStart(uint64_t Address, const Symbols &Names) const;

  const Program &P;
  Dynamic Loader;
  Decoder MC;
  std::vector<CodeRun> Runs;
  /// Where the instruction starts that holds the last finding.
  uint64_t Described = 0;
};

} // namespace

static const char *explain(const Sequence &S, Fault Why) {
  if (S.What == Sequence::Wrpkru && Why == Fault::Hidden)
    return " is not an instruction of the trusted code, decoded from its start";
  if (S.What == Sequence::Wrpkru && Why == Fault::Unchecked)
    return " is not followed by a check of eax that traps";
  bool WritesKeys = S.What == Sequence::Wrpkru || S.What == Sequence::Xrstor;
  return WritesKeys ? " can open every protection key"
                    : " can move a segment's base";
}

void X86Rules::checkCode(Violations &Found, std::vector<ScannedCode> &Code) {
  Runs = P.executableRuns();
  constexpr char Searched[] = "cannot change keys";
  Code.push_back({P.Kind == FileKind::Library ? "library" : "host", Searched});
  for (const CodeRun &Run : Runs)
    Code.front().Size += Run.Pages.size();
  auto Add = [&](const std::string &Owner, const char *Rule, Range R) {
    Code.push_back({Owner, Rule, R.size()});
    Code.front().Size -= R.size();
  };
  for (const Domain &D : P.Domains)
    Add(D.Title, Searched, D.Code);
  if (!P.Trusted.empty())
    Add("runtime", "trusted with wrpkru", P.Trusted);

  for (const CodeRun &Run : Runs)
    searchRun(Run, P.Trusted, MC, [&](const Sequence &S, Fault Why) {
      Found.add(S.Start, S.mnemonic() + explain(S, Why));
    });
}

/// The nearest known start of an instruction. If that is far back, any byte a
/// little way back does as well, as decoding soon falls into step.
uint64_t X86Rules::decodingStart(uint64_t Address, const Symbols &Names) const {
  constexpr uint64_t LookBack = 4096;
  uint64_t Start = std::max(runAt(Runs, Address).Pages.Start,
                            Address - std::min(Address, LookBack));
  auto Consider = [&](uint64_t Known) {
    if (Known <= Address)
      Start = std::max(Start, Known);
  };
  Consider(Names.functionAt(Address).Start);
  Consider(Described);
  Consider(P.Trusted.Start);
  for (const Domain &D : P.Domains)
    Consider(D.Code.Start);
  for (const Segment &S : P.Segments)
    Consider(S.Memory.Start);
  return Start;
}

void X86Rules::describe(Finding &F, const Symbols &Names) {
  const CodeRun &Run = runAt(Runs, F.Address);
  const Sequence S =
      findForbidden(Run.from(F.Address).take_front(MaxSequenceSize), F.Address)
          .front();
  SmallVector<std::string, 2> Holders;
  for (uint64_t At = decodingStart(F.Address, Names), Size; At < S.End;
       At += Size) {
    Size = std::max<uint64_t>(MC.size(Run.from(At)), 1);
    if (At + Size <= F.Address)
      continue;
    if (Holders.empty())
      Described = At;
    Holders.push_back(MC.print(Run.from(At).take_front(Size), At));
    if (Holders.back().empty())
      Holders.back() =
          ".byte 0x" + utohexstr(Run.from(At)[0], /*LowerCase=*/true);
  }
  F.Instruction = join(Holders, "; ");

  // An instruction with prefixes starts before its sequence, yet is no
  // disguise.
  if (Holders.size() > 1)
    F.Reason += " (its bytes span these instructions)";
  else if (Described != F.Address &&
           !StringRef(F.Instruction).contains(S.mnemonic()))
    F.Reason += " (it starts at byte " + utostr(F.Address - Described) +
                " of this instruction)";
}

Expected<std::unique_ptr<Rules>> scan::createX86Rules(const Program &P) {
  Expected<Dynamic> Loader = Dynamic::parse(P);
  if (!Loader)
    return Loader.takeError();
  return std::make_unique<X86Rules>(P, std::move(*Loader));
}
