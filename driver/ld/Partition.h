//===- Partition.h - How a program is split into domains --------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_PARTITION_H
#define HIVE_DRIVER_LD_PARTITION_H

#include "driver/ld/Record.h"
#include "format/DomainFlags.h"
#include "llvm/ADT/ArrayRef.h"

namespace hive {

struct Domain {
  std::string Name;
  uint32_t Flags = 0;
  MaskScheme Masks = MaskScheme::Tuned;
  /// The first file that puts something in it.
  std::string File;

  bool hasInstances() const { return Flags & HIVE_DOMAIN_FLAGS; }
  bool isSandbox() const { return Flags & HIVE_DOMAIN_SANDBOX; }
  /// "domain 'x' has instances", or whatever else makes it run as if it had.
  std::string whyInstances() const {
    return "domain '" + Name + "' " + hive::whyInstances(Flags).str();
  }
};

struct Partition {
  /// In order of party number: numbered domains first, then by name.
  std::vector<Domain> Domains;
  bool MaskHost = false;
  /// Whether some entry has HIVE_ON_FAULT.
  bool Recovers = false;

  const Domain *find(llvm::StringRef Name) const;
};

/// Merges the records of a program's units. The host is masked if \p MaskHost
/// or any unit says so.
llvm::Expected<Partition> mergeRecords(llvm::ArrayRef<Record> Records,
                                       bool MaskHost);

/// Warns where a domain that the user has named has turned out empty, and so
/// something probably lacks its protection.
void warnOfEmptyDomains(const Partition &Split, llvm::ArrayRef<Record> Records,
                        llvm::StringRef NamedByOption);

/// Refuses more domains than the hardware has \p Labels for: "keys" or "tags".
llvm::Error checkDomainCount(const Partition &Split, llvm::StringRef Labels);

llvm::StringRef schemeName(MaskScheme Masks);

} // namespace hive

#endif
