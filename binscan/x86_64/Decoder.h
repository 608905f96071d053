//===- Decoder.h - x86-64 through LLVM MC -----------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_X86_64_DECODER_H
#define HIVE_BINSCAN_X86_64_DECODER_H

#include "binscan/Disassembler.h"

namespace hive::scan::x86 {

class Decoder : public Disassembler {
public:
  Decoder();

  /// The size of the instruction that \p Bytes start with, or 0 if none does.
  uint64_t size(llvm::ArrayRef<uint8_t> Bytes) const;
  /// Whether that instruction has no effect but on flags and on registers other
  /// than rax, and goes on to the next.
  bool computesWithoutRax(llvm::ArrayRef<uint8_t> Bytes) const;
};

} // namespace hive::scan::x86

#endif
