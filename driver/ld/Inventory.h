//===- Inventory.h - What an ELF file holds ---------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_INVENTORY_H
#define HIVE_DRIVER_LD_INVENTORY_H

#include "driver/ld/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace hive {

/// The names and records in an object or a program.
struct Inventory {
  struct Symbol {
    bool Defined = false;
    bool Weak = false;
    /// Empty unless it is defined in one.
    std::string Section;

    bool isStrongDefinition() const { return Defined && !Weak; }
  };

  llvm::StringMap<Symbol> Globals;
  std::vector<std::string> Locals;
  /// The flags of each section.
  llvm::StringMap<uint64_t> Sections;
  /// The contents of the record section.
  std::string RecordText;

  static llvm::Expected<Inventory> read(llvm::MemoryBufferRef Buffer);
  static llvm::Expected<Inventory> readFile(llvm::StringRef Path);
};

} // namespace hive

#endif
