//===- References.h - Which addresses in code are mentioned -----*- C++ -*-===//
//
// Found without knowing where instructions start, by reading every byte offset
// as a reference. So there are false ones, which only rule out some repairs.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_REPAIR_REFERENCES_H
#define HIVE_DRIVER_LD_REPAIR_REFERENCES_H

#include "driver/ld/repair/Image.h"
#include "llvm/ADT/BitVector.h"

namespace hive::repair {

class References {
public:
  explicit References(const Image &Program);

  /// Whether a 32-bit branch, an operand, a pointer, a jump table or a symbol
  /// may name \p Address.
  bool mayName(uint64_t Address) const { return Any[Address - Code.Start]; }
  /// Whether a rip-relative operand may name a byte of \p F but its first.
  bool mayNameInterior(const Extent &F) const;

private:
  void add(uint64_t Address);
  void addRelative(const Image &Program, const Image::Section &S);
  void addAbsolute(const Image &Program, const Image::Section &S);
  void addJumpTable(const Image &Program, uint64_t Table);

  Extent Code;
  llvm::BitVector Any, Operands;
};

} // namespace hive::repair

#endif
