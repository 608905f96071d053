//===- Patcher.h - Repairs the sequences in one linked file -----*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_REPAIR_PATCHER_H
#define HIVE_DRIVER_LD_REPAIR_PATCHER_H

#include "binscan/x86_64/Forbidden.h"
#include "driver/ld/repair/Function.h"
#include "driver/ld/repair/Reserve.h"

namespace hive::repair {

enum class Outcome {
  /// The repair of a neighbour has removed it.
  Gone,
  Reencoded,
  Moved,
  /// It is an instruction that the program means to run.
  Genuine,
  /// Another link must give its party a larger reserve.
  NeedsRoom,
  /// It is in the trusted half, which another link must put elsewhere.
  NeedsShift,
  // The rest cannot be repaired.
  OutsideFunctions,
  MayBeData,
  NoWindow,
  NoEncoding,
};

class Patcher {
public:
  explicit Patcher(Image &Program) : Program(Program), Named(Program) {}

  Outcome repair(const scan::x86::Sequence &S, bool IsTrusted);

  /// The domain whose code holds \p Address, or "" for the host.
  llvm::StringRef domainAt(uint64_t Address) const;

private:
  const Function *functionAt(uint64_t Address);
  bool isUntouched(uint64_t Start, uint64_t End) const;
  bool reencode(const Instruction &I);
  Outcome move(const Window &W);

  Image &Program;
  Decoder D;
  References Named;
  /// As lld wrote them, by their start and end.
  std::map<std::pair<uint64_t, uint64_t>, Function> Functions;
  std::map<llvm::StringRef, Reserve> Reserves;
};

} // namespace hive::repair

#endif
