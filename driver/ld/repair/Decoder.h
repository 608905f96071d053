//===- Decoder.h - What a repair must know of an instruction ----*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_DECODER_H
#define HIVE_DRIVER_LD_REPAIR_DECODER_H

#include "binscan/Disassembler.h"
#include "driver/ld/repair/Encoding.h"
#include <bitset>
#include <vector>

namespace hive::repair {

struct Instruction {
  enum FlowKind { Next, Conditional, Call, Jump, Stop };

  uint64_t Address = 0, End = 0;
  /// Empty if its layout is unknown.
  Encoding Fields;
  FlowKind Flow = Next;
  /// Where a direct branch or call goes.
  std::optional<uint64_t> Target;
  /// The general registers that it reads or writes.
  std::bitset<16> Uses;
  /// It uses rsp other than as the base of an address.
  bool UsesStackPointer = false;
  /// It must stay where it is.
  bool Pinned = false;
  /// It really is wrpkru, xrstor, wrfsbase or wrgsbase.
  bool Forbidden = false;

  bool fallsThrough() const { return Flow != Jump && Flow != Stop; }
  /// The address that a rip-relative operand names.
  uint64_t ripTarget() const { return End + Fields.Displacement.Value; }
};

class Decoder {
public:
  Decoder();

  /// Decodes the instruction that \p Code starts with.
  std::optional<Instruction> decode(llvm::ArrayRef<uint8_t> Code,
                                    uint64_t Address) const;

private:
  void findRegisters(const llvm::MCInst &Inst, Instruction &I) const;

  scan::Disassembler MC;
  /// For each MC register, the general register that it is part of.
  std::vector<std::optional<Register>> Whole;
};

} // namespace hive::repair

#endif
