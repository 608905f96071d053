//===- Sandboxes.cpp - Whether a sandbox keeps to its list ----------------===//

#include "driver/ld/Sandboxes.h"
#include "driver/DomainName.h"
#include "driver/ld/Instances.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;

namespace hive {

/// These stay inside, though the private libc's members do not say so.
static constexpr StringRef AlwaysAllowed[] = {
    "hive_last_fault", "setjmp", "_setjmp", "sigsetjmp",
    "__sigsetjmp",     "sscanf", "vsscanf"};

/// The function that the source named, before glibc's headers renamed it.
static StringRef asWritten(StringRef Name) {
  if (Name.consume_front("__isoc99_") || Name.consume_front("__isoc23_"))
    return Name;
  StringRef Plain = Name;
  return Plain.consume_front("__") &&
                 (Plain.consume_back("_chk") || Plain.consume_back("_2"))
             ? Plain
             : Name;
}

Error checkExits(const Survey &Found, const Domain &Sandbox,
                 const PrivateLibc &Libc) {
  StringSet<> Own, Allowed(from_range, AlwaysAllowed);
  for (const auto &[Name, Symbol] : Found.Program.Globals)
    if (domainOfSection(Symbol.Section) == Sandbox.Name)
      Own.insert(Name);
  for (const Record &Unit : Found.Records) {
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Domain == Sandbox.Name)
        Own.insert(Symbol.Name);
    for (const Record::Use &Permission : Unit.Allowed)
      if (Permission.From == Sandbox.Name)
        Allowed.insert(asWritten(Permission.Name));
  }

  using Call = PrivateLibc::Call;
  Error Errors = Error::success();
  for (const Record &Unit : Found.Records)
    for (const auto &[Use, IsCalled] : Unit.Exits) {
      if (Use.From != Sandbox.Name || Own.contains(Use.Name))
        continue;
      const StringRef Name = asWritten(Use.Name);
      Call Kind = Libc.classify(Name, Sandbox.Name, Found.Program);
      if (Kind == Call::NotOurs)
        Kind = Libc.classify(Use.Name, Sandbox.Name, Found.Program);
      const bool IsOpaque =
          Kind == Call::ReachesOut && is_contained(OpaqueCalls, Name);
      // A pointer to the host's code is checked when it is called.
      if (!IsOpaque && (Kind == Call::StaysInside || Allowed.contains(Name) ||
                        (Kind == Call::NotOurs && !IsCalled)))
        continue;
      const std::string Advice =
          IsOpaque ? "its buffers cannot be checked, so allow a HIVE_HOST "
                     "function that calls it"
                   : ("if it is safe with any arguments, add HIVE_ALLOW(" +
                      Sandbox.Name + ", " + Name + ")")
                         .str();
      Errors = joinErrors(std::move(Errors),
                          createStringError("sandbox '" + Sandbox.Name +
                                            "' is not allowed to call '" +
                                            Name + "'\n>>> " + Unit.File +
                                            " uses it; " + Advice));
    }
  return Errors;
}

void definePermits(const Survey &Found, Arguments &Args) {
  std::map<std::string, unsigned> Parties;
  for (const Record &Unit : Found.Records)
    for (const Record::Use &Permission : Unit.Allowed) {
      const Domain *D = Found.Split.find(Permission.From);
      std::string Name = asWritten(Permission.Name).str();
      // pread64 and preadv64v2 are pread and preadv2 with large offsets.
      if (StringRef(Name).ends_with("64v2"))
        Name.erase(Name.size() - 4, 3);
      else if (StringRef(Name).ends_with("64"))
        Name.erase(Name.size() - 2);
      if (D && all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
        Parties[Name] |= 1U << (D - Found.Split.Domains.data() + 1);
    }
  for (const auto &[Name, Bits] : Parties)
    Args.push_back("--defsym=__hive_allows_" + Name + "=" + utostr(Bits));
}

} // namespace hive
