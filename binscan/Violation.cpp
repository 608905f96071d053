//===- Violation.cpp - A finding before it has been given names -----------===//

#include "Violation.h"

#include <algorithm>
#include <tuple>

using namespace llvm;
using namespace hive::scan;

void Violations::add(uint64_t Address, const Twine &Reason) {
  ++Count;
  if (Address > Last)
    return;
  Kept.push_back({Address, Reason.str()});
  if (Limit && Kept.size() / 2 >= Limit)
    keepFirst();
}

void Violations::keepFirst() {
  std::sort(
      Kept.begin(), Kept.end(), [](const Violation &A, const Violation &B) {
        return std::tie(A.Address, A.Reason) < std::tie(B.Address, B.Reason);
      });
  if (Limit && Kept.size() > Limit) {
    Kept.resize(Limit);
    Last = Kept.back().Address;
  }
}

std::vector<Violation> Violations::takeFirst() {
  keepFirst();
  return std::move(Kept);
}
