//===- Integrity.cpp - The link's part in guarding code pointers ----------===//

#include "driver/ld/Integrity.h"
#include "format/hive_format.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace hive {

bool acceptsAnyTarget(const Job &Link, const Survey &Found) {
  if (Found.Split.Domains.empty())
    return false;
  if (!Link.Options.TypedCalls || any_of(Found.Records, [](const Record &Unit) {
        return Unit.TypedCalls == false;
      }))
    return true;
  auto Old = find_if(Found.Records, [](const Record &Unit) {
    return !Unit.Domains.empty() && !Unit.TypedCalls.has_value();
  });
  if (Old == Found.Records.end())
    return false;
  WithColor::warning(errs(), "hive-ld")
      << Old->File
      << " was compiled by an earlier hive-cc, so this program's calls through "
         "pointers are not checked; recompile it, or link with "
         "-fno-hive-typed-calls\n";
  return true;
}

std::vector<std::string> findTakenFunctions(const Survey &Found) {
  std::vector<std::string> Names;
  for (const Record &Unit : Found.Records)
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Kind == Role::Function && Symbol.Defined &&
          Found.NamedOutsideDomains.contains(Symbol.Name) &&
          !StringRef(Symbol.Name).contains('"'))
        Names.push_back(HIVE_TAKEN_PREFIX + Symbol.Name);
  return Names;
}

Error addHostIntegrity(const Job &Link, const Target &Machine,
                       const Survey &Found, Arguments &Args) {
  auto Asks = find_if(Found.Records,
                      [](const Record &Unit) { return Unit.HostIntegrity; });
  if (Asks == Found.Records.end() && !Link.Options.HostIntegrity)
    return Error::success();
  for (const Record &Unit : Found.Records)
    if (Unit.Host != HostCode::None && !Unit.HostIntegrity)
      return createStringError(
          "host code is only partly protected\n>>> " +
          (Asks == Found.Records.end() ? "the link" : Asks->File) +
          " has -fhive-host-integrity\n>>> " + Unit.File +
          " was compiled without it");

  Expected<std::string> Path =
      Link.Hive.require(Machine.name() + "/libhive-integrity" +
                        (Found.Split.MaskHost ? "-masked.a" : ".a"));
  if (!Path)
    return Path.takeError();
  Args.insert(Args.begin(), {"--whole-archive", *Path, "--no-whole-archive"});
  return Error::success();
}

} // namespace hive
