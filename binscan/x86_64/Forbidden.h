//===- Forbidden.h - Bytes that could change rights -------------*- C++ -*-===//
//
// An x86 instruction can start at any byte, so the search knows nothing of
// instruction boundaries:
//
//   wrpkru              ESC 01 EF
//   xrstor, xrstor64    ESC AE /5, with a memory operand
//   wrfsbase, wrgsbase  F3 PREFIX* ESC AE /2 or /3, with a register operand
//
// ESC is 0F, or APX's REX2 prefix (D5 and a byte with its top bit set), which
// selects the same opcode map. A jump can skip prefixes that are not needed,
// so those are not part of a sequence.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_X86_64_FORBIDDEN_H
#define HIVE_BINSCAN_X86_64_FORBIDDEN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace hive::scan::x86 {

/// A longer instruction faults.
constexpr unsigned MaxSequenceSize = 15;

struct Sequence {
  enum Kind { Wrpkru, Xrstor, Wrfsbase, Wrgsbase } What;
  /// Half-open. The last byte is the ModRM.
  uint64_t Start, End;

  llvm::StringRef mnemonic() const;
};

/// Visits the sequences that lie wholly in \p Bytes, whose first is at
/// \p Address, in order.
void forEachForbidden(llvm::ArrayRef<uint8_t> Bytes, uint64_t Address,
                      llvm::function_ref<void(const Sequence &)> Visit);
/// Lists them.
std::vector<Sequence> findForbidden(llvm::ArrayRef<uint8_t> Bytes,
                                    uint64_t Address = 0);

} // namespace hive::scan::x86

#endif
