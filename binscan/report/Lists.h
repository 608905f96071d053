//===- Lists.h - What the text and the picture both say ---------*- C++ -*-===//

#ifndef HIVE_BINSCAN_REPORT_LISTS_H
#define HIVE_BINSCAN_REPORT_LISTS_H

#include "Report.h"

namespace hive::report {

/// "1 entry" or "2 entries".
std::string counted(uint64_t Number, llvm::StringRef One, llvm::StringRef Many);
/// "512 B" or "1.5 KiB".
std::string formatSize(uint64_t Bytes);
/// The machine, the verdict, and the sizes of all that is in no domain.
std::string describeProgram(const Report &R);
/// In columns of a terminal.
size_t widthOf(llvm::StringRef Text);

struct NameList {
  std::string Title;
  std::vector<std::string> Names;
};

/// The lists that \p Level has for \p D, without the empty ones.
std::vector<NameList> listsOf(const DomainReport &D, Detail Level);

/// Names in as few rows as fit, to be read down each column.
struct Columns {
  Columns(llvm::ArrayRef<std::string> Names, size_t Width);

  size_t Rows = 0;
  /// Where each column starts.
  std::vector<size_t> Starts;
};

} // namespace hive::report

#endif
