//===- Options.cpp - The plugin's arguments -------------------------------===//

#include "llvm-plugin/Options.h"
#include "format/hive_format.h"
#include "llvm-plugin/Placement.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace hive::frontend {

Expected<Options> Options::parse(ArrayRef<std::string> Args) {
  Options Opts;
  std::optional<StringRef> Domain;
  for (StringRef Arg : Args) {
    if (Arg.consume_front("domain=")) {
      Domain = Arg;
    } else if (Arg.consume_front("entry=")) {
      Expected<EntryPattern> Pattern = EntryPattern::create(Arg);
      if (!Pattern)
        return createStringError("invalid pattern in -fhive-entry=" + Arg +
                                 ": " + toString(Pattern.takeError()));
      Opts.Outside.Entries.push_back(std::move(*Pattern));
    } else if (Arg.consume_front("flags=")) {
      if (Arg.getAsInteger(/*Radix=*/10, Opts.Flags))
        return createStringError("invalid flags '" + Arg + "' of a domain");
    } else if (Arg == "disable") {
      Opts.Disabled = true;
    } else if (Arg.consume_front("masks=")) {
      if (Arg != "tuned" && Arg != "bfxil")
        return createStringError("invalid value in -fhive-masks=" + Arg +
                                 ": expected 'tuned' or 'bfxil'");
      Opts.Masks = Arg;
    } else if (Arg == "mask-host") {
      Opts.MaskHost = true;
    } else if (Arg == "host-integrity") {
      Opts.HostIntegrity = true;
    } else if (Arg == "untyped-calls") {
      Opts.TypedCalls = false;
    } else if (Arg == "private-copy") {
      Opts.PrivateCopy = true;
    } else if (Arg == "Whive-escape" || Arg == "Wno-hive-escape") {
      Opts.WarnOfEscapes = Arg == "Whive-escape";
    } else if (Arg == "Werror=hive-escape") {
      Opts.WarnOfEscapes = Opts.EscapesAreErrors = true;
    } else if (Arg == "Wno-error=hive-escape") {
      Opts.EscapesAreErrors = false;
    } else {
      return createStringError("unknown argument '" + Arg +
                               "' for the Hive plugin");
    }
  }

  if (!Domain && Opts.PrivateCopy)
    Domain = HIVE_TEMPLATE_DOMAIN;
  if (Domain) {
    if (Error E = normalizeDomainName(*Domain, Opts.PrivateCopy)
                      .moveInto(Opts.Outside.Domain))
      return E;
  } else if (!Opts.Outside.Entries.empty()) {
    return createStringError("-fhive-entry= needs -fhive-domain=");
  }
  return Opts;
}

const Region &Options::regionOf(const clang::Decl &Definition) const {
  const clang::SourceLocation Loc = Definition.getLocation();
  if (Regions.empty() || Loc.isInvalid())
    return Outside;
  const auto &SM = Definition.getASTContext().getSourceManager();
  auto First = partition_point(Regions, [&](const Region &R) {
    return R.End.isValid() && SM.isBeforeInTranslationUnit(R.End, Loc);
  });
  return First != Regions.end() &&
                 SM.isBeforeInTranslationUnit(First->Begin, Loc)
             ? *First
             : Outside;
}

} // namespace hive::frontend
