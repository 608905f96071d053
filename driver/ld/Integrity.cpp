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
  StringSet<> Named = Found.NamedOutsideDomains;
  // For assembly, and a file with no domain that -r has merged with one.
  for (const Record &Unit : Found.Records)
    for (const Record::Function &Taken : Unit.Taken)
      Named.insert(Taken.Name);

  std::vector<std::string> Names;
  for (const Record &Unit : Found.Records)
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Kind == Role::Function && Symbol.Defined &&
          Named.contains(Symbol.Name) && !StringRef(Symbol.Name).contains('"'))
        Names.push_back(HIVE_TAKEN_PREFIX + Symbol.Name);
  return Names;
}

/// If the option is in use, it must cover the whole host.
static Expected<bool> hasHostIntegrity(const Job &Link,
                                       ArrayRef<Record> Records) {
  const Record *Asks =
      find_if(Records, [](const Record &Unit) { return Unit.HostIntegrity; });
  if (Asks == Records.end() && !Link.Options.HostIntegrity)
    return false;
  const std::string Why = (Asks == Records.end() ? "the link" : Asks->File) +
                          " has -fhive-host-integrity";
  if (Link.Command.has({"shared", "Bshareable"}))
    return createStringError(
        "a shared library cannot have host integrity\n>>> " + Why +
        "\n>>> link that code into the program, or compile it without");
  for (const Record &Unit : Records)
    if (Unit.Host != HostCode::None && !Unit.HostIntegrity)
      return createStringError("host code is only partly protected\n>>> " +
                               Why + "\n>>> " + Unit.File +
                               " was compiled without it");
  return true;
}

Error addHostIntegrity(const Job &Link, const Target &Machine,
                       const Survey &Found, Arguments &Args) {
  Expected<bool> IsWanted = hasHostIntegrity(Link, Found.Records);
  if (!IsWanted || !*IsWanted)
    return IsWanted.takeError();
  Expected<std::string> Path =
      Link.Hive.require(Machine.name() + "/libhive-integrity" +
                        (Found.Split.MaskHost ? "-masked.a" : ".a"));
  if (!Path)
    return Path.takeError();
  Args.insert(Args.begin(), {"--whole-archive", *Path, "--no-whole-archive"});
  return Error::success();
}

} // namespace hive
