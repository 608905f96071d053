//===- Report.h - What each domain of a program holds -----------*- C++ -*-===//
//
// A report describes a program, from its symbols and from what the compiler has
// written in it. Unlike the verdict, it proves nothing.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_REPORT_REPORT_H
#define HIVE_BINSCAN_REPORT_REPORT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace hive::report {

/// In bytes.
struct Sizes {
  uint64_t Code = 0, Data = 0;
};

struct Callee {
  uint64_t Sites = 0;
  std::set<std::string> Callers;
};

template <typename T> using ByName = std::map<std::string, T>;

struct DomainReport {
  std::string Name;
  bool HasInstances = false, IsSandbox = false;
  /// Whole pages.
  Sizes Mapped;
  /// The entries', and those of the private libc's callbacks.
  uint64_t Doors = 0;
  uint64_t ThreadLocals = 0;

  /// These need Detail::Symbols. An entry has the size of its body.
  Sizes Own, Libc;
  std::multimap<std::string, uint64_t> Entries;
  std::set<std::string> LibcCallsOut;

  /// These need Detail::Calls.
  ByName<Callee> CallsOut;
  /// By the other domain, and then by its entry.
  ByName<ByName<Callee>> CallsAcross;
  /// How many each function makes.
  ByName<uint64_t> IndirectCalls;
  /// The functions of other sides whose address it takes.
  std::set<std::string> PointersOut;
  /// The size of what is left of each after inlining.
  ByName<uint64_t> Helpers;
  /// The functions that are trusted to need no guards.
  std::set<std::string> Leaves;

  uint64_t indirectSites() const;
};

/// How much a program still says about itself.
enum class Detail { Note, Symbols, Calls };

struct Report {
  /// Fails where hive::scanProgram would give no verdict, and at a limit.
  static llvm::Expected<Report> read(llvm::MemoryBufferRef File, bool Accepted);

  /// A sentence on what this report lacks and why, or nothing.
  std::string describeLack() const;

  std::string Path;
  llvm::StringRef Machine;
  /// The value of -fhive-kernel. Empty if the symbols do not say.
  llvm::StringRef Kernel;
  bool Accepted = false;
  /// Whether the link has turned off the check of a pointer's type.
  bool AcceptsAnyTarget = false;
  Detail Level = Detail::Note;
  uint64_t HostCode = 0, TrustedCode = 0;
  /// From party 1 up.
  std::vector<DomainReport> Domains;
};

void printText(llvm::raw_ostream &OS, const Report &R);
void printJSON(llvm::raw_ostream &OS, const Report &R);
void printSVG(llvm::raw_ostream &OS, const Report &R);

} // namespace hive::report

#endif
