//===- Scanner.cpp - Proves that a linked program is isolated -------------===//

#include "Scanner.h"

#include "Limits.h"
#include "Rules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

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
  Violations Found(Options.MaxFindings);
  (*Checker)->checkLayout(Found);
  bool LayoutIsSound = Found.count() == 0;
  if (LayoutIsSound)
    (*Checker)->checkCode(Found, Result.Code);
  if (P->IsSurvey && !Options.AllowSurvey) {
    Result.Findings.push_back(
        {P->Note.Start, "", "",
         "NOT PROTECTED: it was linked with -fhive-survey, so its runtime lets "
         "violations through"});
  }
  Result.FindingCount = Result.Findings.size() + Found.count();
  if (Found.count() == 0)
    return Result;

  Symbols Names(P->File);
  for (Violation &V : Found.takeFirst()) {
    Result.Findings.push_back({V.Address, "", "", std::move(V.Reason)});
    if (LayoutIsSound)
      describe(Result.Findings.back(), *P, **Checker, Names);
  }
  return Result;
}

Expected<std::unique_ptr<MemoryBuffer>> hive::readProgram(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code EC = sys::fs::status(Path, Status))
    return errorCodeToError(EC);
  // A device or a pipe need never end.
  if (sys::fs::is_other(Status))
    return createStringError("not a regular file");
  if (Status.getSize() > MaxProgramSize)
    return overLimit(Twine(MaxProgramSize >> 30) + " GiB for a program");
  // A copy, not a mapping: the bytes must not change once they are checked.
  return errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/true));
}

Expected<ScanResult> hive::scanFile(StringRef Path,
                                    const ScanOptions &Options) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readProgram(Path);
  if (!Buffer)
    return Buffer.takeError();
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
