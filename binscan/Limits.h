//===- Limits.h - How much a file may ask of its reader ---------*- C++ -*-===//
//
// With these bounds the scanner, its report and the link step take time and
// memory in proportion to a file, whatever is in it. docs/scanner.md lists
// them.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_LIMITS_H
#define HIVE_BINSCAN_LIMITS_H

#include "llvm/Support/Error.h"

#include <cstdint>

namespace hive {

constexpr uint64_t MaxProgramSize = uint64_t(4) << 30;
/// The most domains need fewer than half as many.
constexpr uint64_t MaxProgramHeaders = 128;
constexpr uint64_t MaxNoteSegmentSize = 1 << 20;
/// Of a name that is shown, or that is repeated for each item of a list.
constexpr size_t MaxNameSize = 4096;

/// Many entries of an ELF table can point at the same long string or contents.
/// A reader pays here for each use, and stops once that is out of proportion.
class ReadBudget {
public:
  explicit ReadBudget(llvm::StringRef File) : Left(Factor * File.size()) {}

  llvm::Error spend(llvm::StringRef Bytes);

private:
  /// Names share their ends, and many symbols share a section.
  static constexpr uint64_t Factor = 16;
  uint64_t Left;
};

/// LLVM's parser recurses for each level, and takes 4 KiB for each object. So
/// lines of JSON that are to be in memory together first pass one of these.
class JSONBudget {
public:
  llvm::Error spend(llvm::StringRef Line);

private:
  static constexpr uint64_t MaxSize = 64 << 20, MaxObjects = 500'000,
                            MaxDepth = 16;
  uint64_t Size = 0, Objects = 0;
};

/// Removes the first line from a section of JSON. It is empty only at the end.
llvm::StringRef takeJSONLine(llvm::StringRef &Section);

/// "it exceeds the limit of WHAT"
llvm::Error overLimit(const llvm::Twine &What);

} // namespace hive

#endif
