//===- Scanner.cpp - Proves that a linked program is isolated -------------===//

#include "Scanner.h"

#include "Rules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace hive;
using namespace hive::scan;

static Expected<std::unique_ptr<Rules>> createRules(const Program &P) {
  if (P.Arch == Machine::AArch64)
    return createAArch64Rules(P);
  return createX86Rules(P);
}

static void describe(Finding &F, const Program &P, Rules &Checker,
                     const Symbols &Names) {
  F.Function = Names.functionAt(F.Address).Name;
  Checker.describe(F, Names);
  if (!P.segmentOf({F.Address, F.Address + 1}))
    F.Reason += " (these bytes are executable because they share a " +
                std::to_string(P.pageSize() >> 10) +
                " KiB page of the file with code)";
}

Expected<ScanResult> hive::scanProgram(MemoryBufferRef Buffer,
                                       const ScanOptions &Options) {
  Expected<Program> P =
      Program::parse(Buffer.getBuffer(),
                     Options.IsLibrary ? FileKind::Library : FileKind::Program);
  if (!P)
    return P.takeError();
  Expected<std::unique_ptr<Rules>> Checker = createRules(*P);
  if (!Checker)
    return Checker.takeError();

  ScanResult Result;
  Result.DoorCount = P->Doors.size() / sizeof(hive_door);
  Result.Unit = P->Arch == Machine::AArch64 ? "instruction" : "byte";
  Result.IsLibrary = Options.IsLibrary;
  Result.LoadsLibraries = P->HasInterpreter && !Options.IsLibrary;
  Violations Found = (*Checker)->checkLayout();
  bool LayoutIsSound = Found.empty();
  if (LayoutIsSound)
    Found = (*Checker)->checkCode(Result.Code);
  if (P->IsSurvey && !Options.AllowSurvey) {
    Result.Findings.push_back(
        {P->Note.Start, "", "",
         "NOT PROTECTED: it was linked with -fhive-survey, so its runtime lets "
         "violations through"});
  }
  Result.FindingCount = Result.Findings.size() + Found.size();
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
      describe(Result.Findings.back(), *P, **Checker, Names);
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
  OS << Path << ": accepted";
  if (!IsLibrary)
    OS << ", "
       << (IsAllHost ? "but it has no domain" : plural(DoorCount, "door"));
  OS << '\n';
  size_t Width = 0;
  for (const ScannedCode &C : Code)
    Width = std::max(Width, C.Owner.size());
  for (const ScannedCode &C : Code)
    OS << "  " << left_justify(C.Owner, Width)
       << right_justify(plural(C.Size, Unit), 22) << "  " << C.Rules << '\n';
  if (LoadsLibraries)
    OS << "  Its shared libraries are not checked: see --library.\n";
}
