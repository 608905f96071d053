//===- Rules.cpp - Holds a program to docs/masks.md -----------------------===//

#include "binscan/Rules.h"

#include "CodeChecker.h"
#include "Layout.h"

#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace hive;
using namespace hive::scan;
using namespace hive::scan::aarch64;

namespace {

class AArch64Rules final : public Rules {
public:
  explicit AArch64Rules(const Program &P) : P(P) {}

  void checkLayout(Violations &Found) override {
    aarch64::checkLayout(P, Found);
  }
  void checkCode(Violations &Found, std::vector<ScannedCode> &Code) override;
  void describe(Finding &F, const Symbols &Names) override;

private:
  const Program &P;
  Decoder MC;
  std::vector<CodeRun> Runs;
};

} // namespace

/// The part of \p Pages that starts at \p Start and has one owner.
static Range pieceAt(const Program &P, Range Pages, uint64_t Start) {
  Range Piece{Start, Pages.End};
  auto CutAt = [&](Range R) {
    for (uint64_t Edge : {R.Start, R.End})
      if (!R.empty() && Edge > Start)
        Piece.End = std::min(Piece.End, Edge);
  };
  CutAt(P.Trusted);
  for (const Domain &D : P.Domains)
    CutAt(D.Code);
  return Piece;
}

static uint32_t wordAt(const CodeRun &Run, uint64_t Address) {
  return support::endian::read32le(Run.from(Address).data());
}

void AArch64Rules::checkCode(Violations &Found,
                             std::vector<ScannedCode> &Code) {
  Code.push_back({"host", P.HasMaskedHost ? "tuned masks" : "unmasked"});
  for (const Domain &D : P.Domains)
    Code.push_back({D.Title, D.UsesBfxil ? "bfxil masks" : "tuned masks"});
  if (!P.Trusted.empty())
    Code.push_back({"runtime", "trusted, not checked"});

  Runs = P.executableRuns();
  for (const CodeRun &Run : Runs) {
    Range Pages = Run.Pages;
    for (uint64_t At = Pages.Start; At != Pages.End;) {
      const Domain *Owner = P.domainAt(At);
      bool IsTrusted = P.Trusted.contains(At);
      ScannedCode &Tally = IsTrusted
                               ? Code.back()
                               : Code[Owner ? Owner - P.Domains.data() + 1 : 0];
      CodeChecker Checker(P, Owner, MC, Found);
      for (Range Piece = pieceAt(P, Pages, At); At != Piece.End;
           At += InstructionSize) {
        // Padding is "udf #0", which every party may use.
        uint32_t Word = wordAt(Run, At);
        Tally.Size += Word != 0;
        if (Word && !IsTrusted)
          Checker.check(Word, At);
      }
      Checker.finish();
    }
  }
}

void AArch64Rules::describe(Finding &F, const Symbols &Names) {
  uint32_t Word = wordAt(runAt(Runs, F.Address), F.Address);
  F.Instruction = MC.print(Word, F.Address);
  if (std::optional<uint64_t> Target = branchTarget(Word, F.Address))
    if (StringRef Name = Names.functionAt(*Target).Name; !Name.empty())
      F.Instruction += (" <" + Name + ">").str();
}

std::unique_ptr<Rules> scan::createAArch64Rules(const Program &P) {
  return std::make_unique<AArch64Rules>(P);
}
