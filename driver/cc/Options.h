//===- Options.h - hive-cc's command line -----------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_CC_OPTIONS_H
#define HIVE_DRIVER_CC_OPTIONS_H

#include "driver/LinkOptions.h"
#include "driver/Support.h"

namespace hive {

enum class Architecture { AArch64, X86_64 };

struct Options {
  Architecture Target = Architecture::AArch64;
  /// The triple for Clang, or empty for its default.
  std::string Triple;

  std::string Domain;
  /// The domain's flags, such as HIVE_DOMAIN_INSTANCES.
  uint32_t DomainFlags = 0;
  std::vector<std::string> Entries;
  std::string Masks;
  /// The -W options for Hive's own warning, which Clang would not know.
  std::vector<std::string> Warnings;
  bool PrivateCopy = false;
  /// Whether some input is assembly.
  bool Assembles = false;
  /// The archives of -fhive-link=, in a build without protection.
  std::vector<std::string> PlainLibraries;
  /// Whether HIVE_DISABLE is defined.
  bool Disabled = false;
  bool Threads = false;
  /// Whether objects are for link-time optimisation.
  bool LTO = false;
  LinkOptions Link;

  /// Whether -E is given.
  bool Preprocess = false;
  bool Help = false;
  bool Version = false;

  /// Everything else, in its original order.
  Arguments ForClang;
};

/// Takes Hive's options out of \p Args, and refuses those of Clang's that
/// would defeat them.
llvm::Expected<Options> parseOptions(const Arguments &Args);

} // namespace hive

#endif
