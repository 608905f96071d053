//===- Decoder.h - A64 through LLVM MC --------------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_DECODER_H
#define HIVE_BINSCAN_DECODER_H

#include "Encoding.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace hive::scan {

class Decoder {
public:
  static llvm::Expected<Decoder> create();
  Decoder(Decoder &&);
  ~Decoder();

  /// Whether \p Word is an instruction of any extension that LLVM knows.
  bool isInstruction(uint32_t Word) const;

  /// The general registers that \p Word writes, in whole or in part. There is
  /// no answer unless it belongs to an allowed extension and its behaviour is
  /// fully defined.
  std::optional<RegisterSet> allowedWrites(uint32_t Word) const;

  std::string print(uint32_t Word, uint64_t Address) const;

private:
  struct State;
  explicit Decoder(std::unique_ptr<State> MC);
  std::unique_ptr<State> MC;
};

} // namespace hive::scan

#endif
