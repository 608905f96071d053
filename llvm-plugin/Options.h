//===- Options.h - The plugin's arguments -----------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_OPTIONS_H
#define HIVE_PLUGIN_OPTIONS_H

#include "llvm-plugin/Region.h"

namespace hive::frontend {

/// What -fplugin-arg-hive-* and '#pragma hive' ask for.
struct Options {
  /// The regions of the pragmas so far, in source order.
  std::vector<Region> Regions;
  /// domain=D and entry=GLOB, which hold outside those.
  Region Outside;
  /// flags=N, those of that domain.
  uint32_t Flags = 0;
  /// disable: ignore the pragmas.
  bool Disabled = false;
  /// masks=tuned|bfxil
  std::string Masks = "tuned";
  /// mask-host
  bool MaskHost = false;
  bool HostIntegrity = false;
  bool TypedCalls = true;
  /// private-copy: this is code of which every domain gets a copy.
  bool PrivateCopy = false;
  /// W[no-]hive-escape and W[no-]error=hive-escape. Where these are unset,
  /// Clang's options for all warnings decide.
  std::optional<bool> WarnOfEscapes, EscapesAreErrors;

  /// The patterns in the result refer to \p Args, which must outlive it.
  static llvm::Expected<Options> parse(llvm::ArrayRef<std::string> Args);

  /// The region that \p Definition lies in.
  const Region &regionOf(const clang::Decl &Definition) const;
};

} // namespace hive::frontend

#endif
