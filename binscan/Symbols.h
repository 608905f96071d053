//===- Symbols.h - Names for addresses --------------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_SYMBOLS_H
#define HIVE_BINSCAN_SYMBOLS_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace hive::scan {

/// Symbols only decorate findings, so a missing or damaged table is no error.
class Symbols {
public:
  explicit Symbols(llvm::StringRef File);

  /// The function that holds \p Address, or an empty string.
  llvm::StringRef functionAt(uint64_t Address) const;

private:
  struct Function {
    uint64_t Start, End;
    bool HasSize;
    llvm::StringRef Name;
  };
  std::vector<Function> Functions;
};

} // namespace hive::scan

#endif
