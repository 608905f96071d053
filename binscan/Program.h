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
  std::string Name;
  /// "domain NAME", for messages.
  std::string Title;
  bool UsesBfxil, HasInstances, IsSandbox;
  Range Code, Data, Bss, ThreadLocals;
  /// The addresses at which only this domain may have code.
  Range Window;
};

/// Executable pages that follow one another, and what is in them.
struct CodeRun {
  Range Pages;
  std::vector<uint8_t> Bytes;

  llvm::ArrayRef<uint8_t> from(uint64_t Address) const {
    return llvm::ArrayRef(Bytes).drop_front(Address - Pages.Start);
  }
};

/// The one of \p Runs that holds \p Address. There must be one.
const CodeRun &runAt(llvm::ArrayRef<CodeRun> Runs, uint64_t Address);

enum class Machine { AArch64, X86_64 };

/// A library needs no Hive note, and all of its code is the host's.
enum class FileKind { Program, Library };

struct Program {
  /// Fails if the file cannot be understood; Rules.h judges what it says.
  static llvm::Expected<Program> parse(llvm::StringRef File,
                                       FileKind Kind = FileKind::Program);

  /// The largest page that the machine's kernel may use.
  uint64_t pageSize() const { return Arch == Machine::AArch64 ? 65536 : 4096; }
  /// The whole pages that \p R touches.
  Range pages(Range R) const;
  /// The segment that holds all of \p R, if there is one.
  const Segment *segmentOf(Range R) const;
  /// The domain whose window holds \p Address, if there is one.
  const Domain *domainAt(uint64_t Address) const;
  /// The bytes that \p R starts out with, if they come from the file.
  std::optional<llvm::StringRef> initialBytes(Range R) const;
  /// The same, if they also cannot be written.
  std::optional<llvm::StringRef> constantBytes(Range R) const;
  /// All that is mapped executable, in order of address. Mappings are whole
  /// pages of the file, so this is more than the segments themselves.
  std::vector<CodeRun> executableRuns() const;

  llvm::StringRef File;
  FileKind Kind = FileKind::Program;
  Machine Arch = Machine::AArch64;
  uint64_t Entry = 0;
  bool IsPositionIndependent = false, HasInterpreter = false;
  bool DeclaresStack = false, HasExecutableStack = false;
  /// PT_DYNAMIC, PT_GNU_RELRO and the initial values of PT_TLS.
  Range Dynamic, Relro, HostThreadLocals;
  /// In order of address; none is empty.
  std::vector<Segment> Segments;

  /// Where the runtime finds the note's contents, and what the file has there.
  Range Note;
  llvm::StringRef NoteBytes;
  /// Where the note says that it is.
  uint64_t NoteSelf = 0;

  bool HasMaskedHost = false, IsSurvey = false, AcceptsAnyTarget = false;
  Range Trusted, Doors, Routes, Unwind;
  std::vector<uint64_t> Gates;
  /// From party 1 up.
  std::vector<Domain> Domains;
};

} // namespace hive::scan

#endif
