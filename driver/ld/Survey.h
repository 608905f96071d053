//===- Survey.h - What a link's inputs ask for ------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_SURVEY_H
#define HIVE_DRIVER_LD_SURVEY_H

#include "driver/ld/InputFiles.h"
#include "driver/ld/Inventory.h"
#include "driver/ld/Partition.h"
#include "llvm/ADT/StringSet.h"

namespace hive {

/// All that one input says about itself.
struct SurveyedObject {
  const InputFile *File;
  Inventory Contents;
  std::vector<Record> Units;
};

class Survey {
public:
  /// Reads the records of the files that \p Args would link.
  llvm::Error readRecords(const Workspace &Work, const Arguments &Args,
                          const StandInMap &StandIns = {});

  /// Whether any unit defines or declares something in a domain.
  bool mentionsDomains() const;

  /// Reads the objects that have \p Text somewhere in them.
  llvm::Expected<std::vector<SurveyedObject>>
  readObjects(llvm::StringRef Text) const;

  /// The domain \p Name, as the first unit with something in it has it.
  std::optional<Domain> findDomain(llvm::StringRef Name) const;

  /// Fills in Program and Split, and checks the files against each other.
  llvm::Error partition(bool MaskHost);

  std::vector<InputFile> Files;
  std::vector<Record> Records;
  /// Whether a protected unit has bitcode, which the link must not use.
  bool NeedsNativeCode = false;

  /// The program's own objects: no shared library, and nothing of the system's.
  Inventory Program;
  Partition Split;
  /// What the objects with no domain need, and do not define.
  llvm::StringSet<> NamedOutsideDomains;

private:
  llvm::Error checkDefinitions();
};

} // namespace hive

#endif
