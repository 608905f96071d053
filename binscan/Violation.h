//===- Violation.h - A finding before it has been given names ---*- C++ -*-===//

#ifndef HIVE_BINSCAN_VIOLATION_H
#define HIVE_BINSCAN_VIOLATION_H

#include <cstdint>
#include <string>
#include <vector>

namespace hive::scan {

struct Violation {
  uint64_t Address;
  std::string Reason;
};

using Violations = std::vector<Violation>;

} // namespace hive::scan

#endif
