//===- DomainFlags.h - The names of a domain's flags ------------*- C++ -*-===//

#ifndef HIVE_FORMAT_DOMAINFLAGS_H
#define HIVE_FORMAT_DOMAINFLAGS_H

#include "format/hive_format.h"

#include "llvm/ADT/StringRef.h"

namespace hive {

struct DomainFlag {
  uint32_t Bit;
  /// In -fhive-domain=, in HIVE_DOMAIN, and in a sentence about the domain.
  llvm::StringLiteral Option, Macro, Predicate;
};

constexpr DomainFlag DomainFlagNames[] = {
    {HIVE_DOMAIN_INSTANCES, "instances", "HIVE_INSTANCES", "has instances"},
    {HIVE_DOMAIN_SANDBOX, "sandbox", "HIVE_SANDBOX", "is a sandbox"},
    {HIVE_DOMAIN_TRANSIENT, "transient", "HIVE_TRANSIENT", "is transient"}};

/// Why a domain is run as one with instances: "is a sandbox", for example.
inline llvm::StringRef whyInstances(uint64_t Flags) {
  for (const DomainFlag &Flag : DomainFlagNames)
    if (Flags & Flag.Bit)
      return Flag.Predicate;
  return "";
}

} // namespace hive

#endif
