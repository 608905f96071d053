//===- Scanner.h - Proves that a linked program is isolated -----*- C++ -*-===//
//
// The scanner checks a program against the rules of docs/scanner.md. It trusts
// the program headers and the Hive note, and nothing that the compiler did.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_SCANNER_H
#define HIVE_BINSCAN_SCANNER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdint>
#include <string>
#include <vector>

namespace hive {

/// One reason to reject a program.
struct Finding {
  uint64_t Address = 0;
  /// Empty where the program has no symbol.
  std::string Function;
  /// Empty for a finding about the layout.
  std::string Instruction;
  std::string Reason;
};

/// The code of one domain, of the host, or of the trusted half.
struct ScannedCode {
  std::string Owner;
  /// Which rules it was held to.
  std::string Rules;
  /// In ScanResult::Unit.
  uint64_t Size = 0;
};

struct ScanResult {
  /// The first few, in order of address.
  std::vector<Finding> Findings;
  /// All of them, listed or not.
  uint64_t FindingCount = 0;
  std::vector<ScannedCode> Code;
  /// "instruction" or "byte".
  llvm::StringRef Unit;
  uint64_t DoorCount = 0;
  bool IsLibrary = false, LoadsLibraries = false;

  bool accepted() const { return FindingCount == 0; }

  /// Prints a line for each finding, "PATH: error: ...", and then their number.
  void printFindings(llvm::raw_ostream &OS, llvm::StringRef Path) const;
  /// Prints what was scanned.
  void printSummary(llvm::raw_ostream &OS, llvm::StringRef Path) const;
};

struct ScanOptions {
  /// How many findings to list; 0 lists them all.
  uint64_t MaxFindings = 20;
  /// Whether the file is an x86-64 shared library, which needs no Hive note.
  bool IsLibrary = false;
  /// Whether to accept a program that was linked with -fhive-survey.
  bool AllowSurvey = false;
};

/// Scans a linked program. An error means that there is no verdict: the file is
/// damaged, is over a limit, is for another machine, or was not linked by
/// hive-cc. The message does not name the file.
llvm::Expected<ScanResult> scanProgram(llvm::MemoryBufferRef Program,
                                       const ScanOptions &Options = {});

/// Reads a file for scanProgram, unless it is too large.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readProgram(llvm::StringRef Path);

/// Reads and scans the file at \p Path.
llvm::Expected<ScanResult> scanFile(llvm::StringRef Path,
                                    const ScanOptions &Options = {});

} // namespace hive

#endif
