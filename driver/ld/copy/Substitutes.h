//===- Substitutes.h - Copies that stand in for inputs ----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_SUBSTITUTES_H
#define HIVE_DRIVER_LD_COPY_SUBSTITUTES_H

#include "driver/ld/Archive.h"
#include "driver/ld/InputFiles.h"
#include "driver/ld/LinkCommand.h"
#include <map>

namespace hive {

/// Has lld read a changed object wherever it would have read the original, so
/// the order of inputs and the search of archives stay as they were.
class Substitutes {
public:
  void add(const InputFile &Original, ObjectBytes Copy);

  /// Writes the copies, and makes \p Command use them.
  llvm::Error apply(const Workspace &Work, LinkCommand &Command) const;

private:
  struct Change {
    const InputFile *Original;
    ObjectBytes Copy;
  };
  static llvm::Error write(llvm::StringRef From, llvm::StringRef To,
                           llvm::ArrayRef<Change> Changes);

  std::map<std::string, std::vector<Change>> ByPath;
};

} // namespace hive

#endif
