//===- Inputs.cpp - Places what the compiler could not --------------------===//

#include "driver/ld/copy/Inputs.h"
#include "driver/ld/copy/Assembly.h"
#include "driver/ld/copy/Libraries.h"
#include "format/Libraries.h"

using namespace llvm;

namespace hive {

/// Nothing could call into that domain, and the host would call its functions.
static Error checkNoLibrary(const Job &Link, const Survey &Found) {
  const std::optional<Domain> Library = Found.findDomain(LibraryDomain);
  // This may be a link of the library's own, such as a test of its configure's.
  if (!Library || Link.Options.Domain == LibraryDomain)
    return Error::success();
  return createStringError(Library->File +
                           " was compiled with -fhive-library\n>>> give its "
                           "archive to a domain, with -fhive-link=DOMAIN:FILE");
}

/// Replaces \p Found with a survey of what \p Link now has for inputs.
static Error surveyAgain(const Job &Link, const Target &Machine,
                         Survey &Found) {
  Found = {};
  return Found.readRecords(Link.Work, Machine.trialArguments(),
                           Link.Command.StandIns);
}

Error placeInputs(const Job &Link, const Target &Machine, Survey &Found) {
  auto PlaceAssembly = [&]() -> Error {
    Expected<bool> Changed = placeAssembly(Link.Work, Found, Link.Command);
    if (!Changed)
      return Changed.takeError();
    return *Changed ? surveyAgain(Link, Machine, Found) : Error::success();
  };
  if (Error E = checkNoLibrary(Link, Found))
    return E;
  // The program's assembly may use a library, and a library may have its own.
  if (Error E = PlaceAssembly(); E || Link.Options.Libraries.empty())
    return E;
  if (Error E = linkLibraries(Link, Machine, Found))
    return E;
  if (Error E = surveyAgain(Link, Machine, Found))
    return E;
  return PlaceAssembly();
}

} // namespace hive
