//===- Disassembler.h - One target's decoder from LLVM MC -------*- C++ -*-===//

#ifndef HIVE_BINSCAN_DISASSEMBLER_H
#define HIVE_BINSCAN_DISASSEMBLER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <memory>
#include <string>

namespace llvm {
class MCInst;
class MCInstrInfo;
class MCRegisterInfo;
} // namespace llvm

namespace hive::scan {

class Disassembler {
public:
  /// The caller has initialised the target.
  Disassembler(llvm::StringRef TripleName, llvm::StringRef Features);
  ~Disassembler();

  struct Decoded {
    /// Zero if the bytes are no instruction.
    uint64_t Size = 0;
    /// Whether the architecture says what it does.
    bool IsDefined = false;
  };
  /// Decodes the instruction that \p Bytes start with.
  Decoded decode(llvm::ArrayRef<uint8_t> Bytes, llvm::MCInst &Inst) const;
  /// Its text, or an empty string if there is none.
  std::string print(llvm::ArrayRef<uint8_t> Bytes, uint64_t Address) const;

  const llvm::MCInstrInfo &opcodes() const;
  const llvm::MCRegisterInfo &registers() const;

private:
  struct State;
  std::unique_ptr<State> MC;
};

} // namespace hive::scan

#endif
