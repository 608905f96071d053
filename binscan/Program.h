//===- Program.h - A program as the kernel will map it ----------*- C++ -*-===//
//
// Everything here comes from the program headers and the Hive note. Sections
// and symbols do not affect what runs, so they do not affect the verdict.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_PROGRAM_H
#define HIVE_BINSCAN_PROGRAM_H

#include "format/hive_format.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MathExtras.h"

#include <optional>
#include <string>
#include <vector>

namespace hive::scan {

/// The largest page that an AArch64 kernel may use.
constexpr uint64_t PageSize = 64 << 10;
constexpr uint64_t WindowSize = uint64_t(1) << HIVE_WINDOW_BITS;
constexpr uint64_t AddressLimit = uint64_t(1) << 48;

/// Half-open. Program only holds ranges that end at or below AddressLimit.
struct Range {
  uint64_t Start = 0, End = 0;

  uint64_t size() const { return End - Start; }
  bool empty() const { return Start == End; }
  bool contains(uint64_t Address) const {
    return Start <= Address && Address < End;
  }
  bool contains(Range R) const { return contains(R.Start) && R.End <= End; }
  bool overlaps(Range R) const {
    return std::max(Start, R.Start) < std::min(End, R.End);
  }
  bool isAligned(uint64_t Unit) const { return (Start | End) % Unit == 0; }
  Range pages() const {
    if (empty())
      return *this;
    return {llvm::alignDown(Start, PageSize), llvm::alignTo(End, PageSize)};
  }
};

struct Segment {
  Range Memory;
  uint64_t Offset, FileSize;
  uint32_t Flags;

  bool isExecutable() const { return Flags & llvm::ELF::PF_X; }
  bool isWritable() const { return Flags & llvm::ELF::PF_W; }
  bool isReadOnly() const { return (Flags & llvm::ELF::PF_R) && !isWritable(); }
};

struct Domain {
  /// "domain NAME", for messages.
  std::string Title;
  bool UsesBfxil;
  Range Code, Data, Bss;

  Range window() const {
    uint64_t Start = llvm::alignDown(Code.Start, WindowSize);
    return {Start, Start + WindowSize};
  }
};

struct Program {
  /// Fails if the file cannot be understood; Layout.h judges what it says.
  static llvm::Expected<Program> parse(llvm::StringRef File);

  /// The segment that holds all of \p R, if there is one.
  const Segment *segmentOf(Range R) const;
  /// The domain whose window holds \p Address, if there is one.
  const Domain *domainAt(uint64_t Address) const;
  /// The bytes of \p R, if they come from the file and cannot be written.
  std::optional<llvm::StringRef> constantBytes(Range R) const;
  /// The word at \p Address, which is in the pages of \p S. Mappings are whole
  /// pages of the file, so it need not be in the segment itself.
  uint32_t wordAt(const Segment &S, uint64_t Address) const;

  llvm::StringRef File;
  uint64_t Entry = 0;
  bool IsDynamic = false, HasExecutableStack = false;
  /// In order of address; none is empty.
  std::vector<Segment> Segments;

  /// Where the runtime finds the note's contents, and what the file has there.
  Range Note;
  llvm::StringRef NoteBytes;

  bool HasMaskedHost = false;
  Range Trusted, Doors, Routes, Unwind;
  std::vector<uint64_t> Gates;
  /// From party 1 up.
  std::vector<Domain> Domains;
};

} // namespace hive::scan

#endif
