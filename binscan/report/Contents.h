//===- Contents.h - What strip can remove from a program --------*- C++ -*-===//

#ifndef HIVE_BINSCAN_REPORT_CONTENTS_H
#define HIVE_BINSCAN_REPORT_CONTENTS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace hive::report {

/// \p Name with '?' for control characters and invalid UTF-8, so that it is
/// safe for a terminal, JSON and XML.
std::string printable(llvm::StringRef Name);

struct Symbol {
  uint64_t Address, Size;
  /// The link makes hidden symbols local too, but those are not static.
  bool IsStatic;
  /// The source file of a static one, if the table says.
  llvm::StringRef File;
};

struct Contents {
  /// Fails only at a limit. Whatever is damaged counts as missing.
  llvm::Error read(llvm::StringRef File);

  /// The definitions of \p Name.
  llvm::ArrayRef<Symbol> find(const llvm::Twine &Name) const;

  llvm::StringMap<llvm::SmallVector<Symbol, 1>> Symbols;
  /// The lines of .hive.record and .hive.summary.
  std::vector<llvm::json::Object> Records, Summaries;
};

} // namespace hive::report

#endif
