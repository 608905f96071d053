//===- Rules.cpp - Holds a program to the rules for keys ------------------===//

#include "binscan/Rules.h"

#include "Code.h"
#include "Decoder.h"
#include "Layout.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;
using namespace hive;
using namespace hive::scan;
using namespace hive::scan::x86;

namespace {

class X86Rules final : public Rules {
public:
  X86Rules(const Program &P, Dynamic Loader)
      : P(P), Loader(std::move(Loader)) {}

  Violations checkLayout() override { return x86::checkLayout(P, Loader); }
  Violations checkCode(std::vector<ScannedCode> &Code) override;
  void describe(Finding &F, const Symbols &Names) override;

private:
  uint64_t decodingStart(uint64_t Address, const Symbols &Names) const;

  const Program &P;
  Dynamic Loader;
  Decoder MC;
  std::vector<CodeRun> Runs;
  /// By their start.
  std::map<uint64_t, Sequence> Sequences;
};

} // namespace

static std::string explain(const Sequence &S, bool IsTrusted) {
  if (S.What == Sequence::Wrpkru && IsTrusted)
    return "wrpkru is not an instruction of the trusted code, decoded from its "
           "start";
  bool WritesKeys = S.What == Sequence::Wrpkru || S.What == Sequence::Xrstor;
  return (S.mnemonic() + (WritesKeys ? " can open every protection key"
                                     : " can move a segment's base"))
      .str();
}

Violations X86Rules::checkCode(std::vector<ScannedCode> &Code) {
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

  Violations Found;
  for (const Sequence &S : findViolations(P)) {
    Found.push_back({S.Start, explain(S, P.Trusted.contains(S.Start))});
    Sequences[S.Start] = S;
  }
  return Found;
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
  Consider(P.Trusted.Start);
  for (const Domain &D : P.Domains)
    Consider(D.Code.Start);
  for (const Segment &S : P.Segments)
    Consider(S.Memory.Start);
  return Start;
}

void X86Rules::describe(Finding &F, const Symbols &Names) {
  const CodeRun &Run = runAt(Runs, F.Address);
  const Sequence &S = Sequences[F.Address];
  uint64_t First = 0;
  SmallVector<std::string, 2> Holders;
  for (uint64_t At = decodingStart(F.Address, Names), Size; At < S.End;
       At += Size) {
    Size = std::max<uint64_t>(MC.size(Run.from(At)), 1);
    if (At + Size <= F.Address)
      continue;
    if (Holders.empty())
      First = At;
    Holders.push_back(MC.print(Run.from(At), At));
    if (Holders.back().empty())
      Holders.back() =
          ".byte 0x" + utohexstr(Run.from(At)[0], /*LowerCase=*/true);
  }
  F.Instruction = join(Holders, "; ");

  // An instruction with prefixes starts before its sequence, yet is no
  // disguise.
  if (Holders.size() > 1)
    F.Reason += " (its bytes span these instructions)";
  else if (First != F.Address &&
           !StringRef(F.Instruction).contains(S.mnemonic()))
    F.Reason += " (it starts at byte " + utostr(F.Address - First) +
                " of this instruction)";
}

Expected<std::unique_ptr<Rules>> scan::createX86Rules(const Program &P) {
  Expected<Dynamic> Loader = Dynamic::parse(P);
  if (!Loader)
    return Loader.takeError();
  return std::make_unique<X86Rules>(P, std::move(*Loader));
}
