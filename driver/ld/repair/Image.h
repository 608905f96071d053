//===- Image.h - A linked program, and its functions ------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_IMAGE_H
#define HIVE_DRIVER_LD_REPAIR_IMAGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace hive::repair {

/// A named range of addresses.
struct Extent {
  llvm::StringRef Name;
  uint64_t Start = 0, End = 0;

  uint64_t size() const { return End - Start; }
  bool contains(uint64_t Address) const {
    return Start <= Address && Address < End;
  }
};

/// Refers to the contents of files, which must outlive it.
class Image {
public:
  struct Section : Extent {
    uint64_t Offset;
    bool IsCode;
  };
  struct Symbol : Extent {
    bool IsFunction;
  };
  /// The code that an FDE describes, and the FDE itself.
  struct Frame : Extent {
    Extent Entry;
    bool HasLandingPads;
  };

  /// Whether the ELF file \p File still has its local symbols.
  static bool hasAllSymbols(llvm::StringRef File);

  /// \p Twin supplies the symbols. It is \p File, or an unstripped link of the
  /// same program.
  static llvm::Expected<Image> parse(llvm::StringRef File,
                                     llvm::StringRef Twin);

  const Section *sectionAt(uint64_t Address) const;
  const Symbol *findSymbol(llvm::StringRef Name) const;
  const Frame *frameAt(uint64_t Address) const;
  /// Returns the function around \p Address, whose name may be unknown.
  std::optional<Extent> functionAt(uint64_t Address) const;

  /// What lld wrote from \p Address to the end of its section.
  llvm::ArrayRef<uint8_t> original(uint64_t Address) const;
  /// The same bytes, with the changes so far.
  llvm::ArrayRef<uint8_t> current(uint64_t Address) const;
  /// Whether any forbidden sequence now has a byte in [Start, End).
  bool isForbidden(uint64_t Start, uint64_t End) const;
  /// Writes \p Code, unless a forbidden sequence would then overlap it.
  bool tryWrite(uint64_t Address, llvm::ArrayRef<uint8_t> Code);
  void write(uint64_t Address, llvm::ArrayRef<uint8_t> Data);
  llvm::ArrayRef<uint8_t> contents() const { return Changed; }

  bool HasFixedAddress = false;
  /// Those with bytes in both the file and memory.
  std::vector<Section> Sections;
  /// Those in code, by address.
  std::vector<Symbol> Symbols;

private:
  llvm::Error readSections(llvm::StringRef File);
  llvm::Error readSymbols(llvm::StringRef Twin);
  llvm::Error readFrames();
  bool isCalled(uint64_t Address) const;
  llvm::ArrayRef<uint8_t> slice(llvm::ArrayRef<uint8_t> File,
                                uint64_t Address) const;

  llvm::ArrayRef<uint8_t> Original;
  std::vector<uint8_t> Changed;
  std::vector<Frame> Frames;
};

} // namespace hive::repair

#endif
