//===- Options.cpp - The plugin's arguments -------------------------------===//

#include "llvm-plugin/Options.h"
#include "format/hive_format.h"
#include "llvm-plugin/Placement.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hive::frontend {

Expected<Options> Options::parse(ArrayRef<std::string> Args) {
  Options Opts;
  std::optional<StringRef> Domain;
  for (StringRef Arg : Args) {
    if (Arg.consume_front("domain=")) {
      Domain = Arg;
    } else if (Arg.consume_front("entry=")) {
      Expected<GlobPattern> Glob = GlobPattern::create(Arg);
      if (!Glob)
        return createStringError("invalid pattern in -fhive-entry=" + Arg +
                                 ": " + toString(Glob.takeError()));
      Opts.Entries.push_back(std::move(*Glob));
      if (Arg.find_first_of("*?[\\") == StringRef::npos)
        Opts.NamedEntries.push_back(Arg.str());
    } else if (Arg.consume_front("masks=")) {
      if (Arg != "tuned" && Arg != "bfxil")
        return createStringError("invalid value in -fhive-masks=" + Arg +
                                 ": expected 'tuned' or 'bfxil'");
      Opts.Masks = Arg;
    } else if (Arg == "mask-host") {
      Opts.MaskHost = true;
    } else if (Arg == "private-copy") {
      Opts.PrivateCopy = true;
    } else {
      return createStringError("unknown argument '" + Arg +
                               "' for the Hive plugin");
    }
  }

  if (!Domain && Opts.PrivateCopy)
    Domain = HIVE_TEMPLATE_DOMAIN;
  if (Domain) {
    if (Error E = normalizeDomainName(*Domain, Opts.PrivateCopy)
                      .moveInto(Opts.DefaultDomain))
      return E;
  } else if (!Opts.Entries.empty()) {
    return createStringError("-fhive-entry= needs -fhive-domain=");
  }
  return Opts;
}

bool Options::matchesEntry(StringRef Name, bool IsExternal) const {
  if (!IsExternal)
    return is_contained(NamedEntries, Name);
  return any_of(Entries, [&](const GlobPattern &G) { return G.match(Name); });
}

} // namespace hive::frontend
