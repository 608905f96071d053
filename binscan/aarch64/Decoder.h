//===- Decoder.h - A64 through LLVM MC --------------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_AARCH64_DECODER_H
#define HIVE_BINSCAN_AARCH64_DECODER_H

#include "Encoding.h"

#include "binscan/Disassembler.h"

#include <vector>

namespace hive::scan::aarch64 {

class Decoder {
public:
  Decoder();

  /// Whether \p Word is an instruction of any extension that LLVM knows.
  bool isInstruction(uint32_t Word) const;

  /// The general registers that \p Word writes, in whole or in part. There is
  /// no answer unless it belongs to an allowed extension and its behaviour is
  /// fully defined.
  std::optional<RegisterSet> allowedWrites(uint32_t Word) const;

  std::string print(uint32_t Word, uint64_t Address) const;

private:
  Disassembler Allowed, Everything;
  /// For each MC register, the general registers that it overlaps.
  std::vector<RegisterSet> Overlaps;
};

} // namespace hive::scan::aarch64

#endif
