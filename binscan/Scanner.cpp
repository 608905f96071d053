//===- Scanner.cpp - Proves that a linked program is isolated -------------===//

#include "Scanner.h"

#include "CodeChecker.h"
#include "Layout.h"
#include "Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace hive;
using namespace hive::scan;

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

/// Checks every word that is mapped executable, and counts them in \p Code.
static Violations checkCode(const Program &P, const Decoder &MC,
                            std::vector<ScannedCode> &Code) {
  Code.push_back({"host", P.HasMaskedHost ? "tuned masks" : "unmasked"});
  for (const Domain &D : P.Domains)
    Code.push_back({D.Title, D.UsesBfxil ? "bfxil masks" : "tuned masks"});
  if (!P.Trusted.empty())
    Code.push_back({"runtime", "trusted, not checked"});

  Violations Found;
  for (const Segment &S : P.Segments) {
    Range Pages = S.Memory.pages();
    for (uint64_t At = Pages.Start; S.isExecutable() && At != Pages.End;) {
      const Domain *Owner = P.domainAt(At);
      bool IsTrusted = P.Trusted.contains(At);
      ScannedCode &Tally = IsTrusted
                               ? Code.back()
                               : Code[Owner ? Owner - P.Domains.data() + 1 : 0];
      CodeChecker Checker(P, Owner, MC, Found);
      for (Range Piece = pieceAt(P, Pages, At); At != Piece.End;
           At += InstructionSize) {
        // Padding is "udf #0", which every party may use.
        uint32_t Word = P.wordAt(S, At);
        Tally.Instructions += Word != 0;
        if (Word && !IsTrusted)
          Checker.check(Word, At);
      }
      Checker.finish();
    }
  }
  return Found;
}

static void describeInstruction(const Program &P, const Decoder &MC,
                                const Symbols &Names, Finding &F) {
  const Segment &S = *find_if(P.Segments, [&](const Segment &Candidate) {
    return Candidate.Memory.pages().contains(F.Address);
  });
  uint32_t Word = P.wordAt(S, F.Address);
  F.Function = Names.functionAt(F.Address);
  F.Instruction = MC.print(Word, F.Address);
  if (std::optional<uint64_t> Target = branchTarget(Word, F.Address))
    if (StringRef Name = Names.functionAt(*Target); !Name.empty())
      F.Instruction += (" <" + Name + ">").str();
  if (!S.Memory.contains(F.Address))
    F.Reason += " (these bytes are executable because they share a 64 KiB page "
                "of the file with code)";
}

Expected<ScanResult> hive::scanProgram(MemoryBufferRef Buffer,
                                       const ScanOptions &Options) {
  Expected<Program> P = Program::parse(Buffer.getBuffer());
  if (!P)
    return P.takeError();
  Expected<Decoder> MC = Decoder::create();
  if (!MC)
    return MC.takeError();

  ScanResult Result;
  Result.DoorCount = P->Doors.size() / sizeof(hive_door);
  Violations Found = checkLayout(*P);
  bool LayoutIsSound = Found.empty();
  if (LayoutIsSound)
    Found = checkCode(*P, *MC, Result.Code);
  Result.FindingCount = Found.size();
  if (Found.empty())
    return Result;

  sort(Found, [](const Violation &A, const Violation &B) {
    return std::tie(A.Address, A.Reason) < std::tie(B.Address, B.Reason);
  });
  if (Options.MaxFindings && Found.size() > Options.MaxFindings)
    Found.resize(Options.MaxFindings);
  Symbols Names(P->File);
  for (Violation &V : Found) {
    Result.Findings.push_back({V.Address, "", "", std::move(V.Reason)});
    if (LayoutIsSound)
      describeInstruction(*P, *MC, Names, Result.Findings.back());
  }
  return Result;
}

Expected<ScanResult> hive::scanFile(StringRef Path,
                                    const ScanOptions &Options) {
  // A copy, not a mapping: the bytes must not change once they are checked.
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return scanProgram(**Buffer, Options);
}

static std::string plural(uint64_t Number, StringRef Noun) {
  return (Twine(Number) + " " + Noun + (Number == 1 ? "" : "s")).str();
}

void ScanResult::printFindings(raw_ostream &OS, StringRef Path) const {
  for (const Finding &F : Findings) {
    OS << Path << ": error: " << format_hex(F.Address, 0);
    // Symbol names come from the file, and could hold terminal escapes.
    if (!F.Function.empty())
      printEscapedString(F.Function, OS << " in ");
    if (!F.Instruction.empty()) {
      printEscapedString(F.Instruction, OS << ": '");
      OS << '\'';
    }
    OS << ": " << F.Reason << '\n';
  }
  OS << Path << ": rejected, " << plural(FindingCount, "finding");
  if (Findings.size() != FindingCount)
    OS << " (" << FindingCount - Findings.size() << " not shown)";
  OS << '\n';
}

void ScanResult::printSummary(raw_ostream &OS, StringRef Path) const {
  bool IsAllHost = Code.size() == 1;
  OS << Path << ": accepted, "
     << (IsAllHost ? "but it has no domain" : plural(DoorCount, "door"))
     << '\n';
  size_t Width = 0;
  for (const ScannedCode &C : Code)
    Width = std::max(Width, C.Owner.size());
  for (const ScannedCode &C : Code)
    OS << "  " << left_justify(C.Owner, Width)
       << right_justify(plural(C.Instructions, "instruction"), 22) << "  "
       << C.Rules << '\n';
}
