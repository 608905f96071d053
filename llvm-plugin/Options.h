//===- Options.h - The plugin's arguments -----------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_OPTIONS_H
#define HIVE_PLUGIN_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace hive::frontend {

/// What -fplugin-arg-hive-* asks for.
struct Options {
  /// domain=D: where unannotated definitions go. Empty for the host.
  std::string DefaultDomain;
  /// entry=GLOB, repeatable: which of those functions are entries.
  std::vector<llvm::GlobPattern> Entries;
  /// Those of the globs that are plain names, which match static functions too.
  std::vector<std::string> NamedEntries;
  /// masks=tuned|bfxil
  std::string Masks = "tuned";
  /// mask-host
  bool MaskHost = false;
  /// private-copy: this is code of which every domain gets a copy.
  bool PrivateCopy = false;

  /// The patterns in the result refer to \p Args, which must outlive it.
  static llvm::Expected<Options> parse(llvm::ArrayRef<std::string> Args);

  bool matchesEntry(llvm::StringRef Name, bool IsExternal) const;
};

} // namespace hive::frontend

#endif
