//===- Inventory.h - What an object file holds ------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INVENTORY_H
#define HIVE_DRIVER_LD_INVENTORY_H

#include "driver/ld/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace hive {

constexpr llvm::StringLiteral EmbeddedBitcodeSection = ".llvm.lto";

/// Whether a program can write a section with this name and these flags.
bool isVariableSection(llvm::StringRef Name, uint64_t Flags);

/// The names and records in an object, a shared library or a program.
struct Inventory {
  /// In the order in which one replaces another in a link.
  enum class Binding : uint8_t { Undefined, Weak, Common, Strong };

  struct Symbol {
    bool Defined = false;
    bool Weak = false;
    bool Common = false;
    bool Hidden = false;
    /// Empty unless it is defined in one.
    std::string Section;

    bool isStrongDefinition() const { return Defined && !Weak; }
    Binding binding() const;
  };

  /// How much of a file to read.
  enum class Depth : uint8_t {
    /// Its records and sections.
    Sections,
    /// Those, and the symbols that a static link sees.
    Symbols,
    /// Those, and the symbols that the dynamic loader sees.
    DynamicSymbols
  };

  llvm::StringMap<Symbol> Globals;
  std::vector<std::string> Locals;
  /// The flags of each section.
  llvm::StringMap<uint64_t> Sections;
  /// The contents of the record section, and of the summary.
  std::string RecordText, SummaryText;

  bool isCode(const Symbol &S) const;

  /// Adds the sections and globals of a file that is linked after this one.
  void merge(const Inventory &Later);

  /// Reads a 64-bit ELF file.
  static llvm::Expected<Inventory> read(llvm::MemoryBufferRef Buffer,
                                        Depth What = Depth::Symbols);
  static llvm::Expected<Inventory> readFile(llvm::StringRef Path, Depth What);
};

} // namespace hive

#endif
