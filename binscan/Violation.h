//===- Violation.h - A finding before it has been given names ---*- C++ -*-===//

#ifndef HIVE_BINSCAN_VIOLATION_H
#define HIVE_BINSCAN_VIOLATION_H

#include "llvm/ADT/Twine.h"

#include <cstdint>
#include <string>
#include <vector>

namespace hive::scan {

struct Violation {
  uint64_t Address;
  std::string Reason;
};

/// Counts violations, and keeps only those that will be listed: a file can have
/// one for each instruction.
class Violations {
public:
  /// A \p Limit of 0 keeps all.
  explicit Violations(uint64_t Limit) : Limit(Limit) {}

  void add(uint64_t Address, const llvm::Twine &Reason);
  uint64_t count() const { return Count; }
  /// The first few, in order of address.
  std::vector<Violation> takeFirst();

private:
  void keepFirst();

  const uint64_t Limit;
  uint64_t Count = 0;
  /// Nothing above this address can be among the first.
  uint64_t Last = UINT64_MAX;
  std::vector<Violation> Kept;
};

} // namespace hive::scan

#endif
