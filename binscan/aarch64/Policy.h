//===- Policy.h - Which instructions each party may use at all --*- C++ -*-===//
//
// Each function returns the reason to refuse a word, or null.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_AARCH64_POLICY_H
#define HIVE_BINSCAN_AARCH64_POLICY_H

#include <cstdint>

namespace hive::scan::aarch64 {

/// What nobody outside the trusted half may do: write tags, turn checks off,
/// change permission overlays, or store without a check.
const char *refuseEverywhere(uint32_t Word);

/// Holds a word of the IsSystem group to the allow-list of a domain.
const char *refuseSystemInDomain(uint32_t Word);

/// The same for a masked host, which also has system calls and its own threads.
const char *refuseSystemInMaskedHost(uint32_t Word);

/// Says why a word that decodes is not in an allowed extension.
const char *explainRefusal(uint32_t Word);

} // namespace hive::scan::aarch64

#endif
