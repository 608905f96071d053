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

  struct Function {
    uint64_t Start = 0, End = 0;
    bool HasSize = false;
    llvm::StringRef Name;
  };
  /// The function that holds \p Address. Its name is empty if there is none.
  Function functionAt(uint64_t Address) const;

private:
  std::vector<Function> Functions;
};

} // namespace hive::scan

#endif
