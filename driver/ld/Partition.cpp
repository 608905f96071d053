//===- Partition.cpp - How a program is split into domains ----------------===//

#include "driver/ld/Partition.h"
#include "driver/DomainName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace hive {

StringRef schemeName(MaskScheme Masks) {
  return Masks == MaskScheme::Tuned ? "tuned" : "bfxil";
}

const Domain *Partition::find(StringRef Name) const {
  auto Found =
      find_if(Domains, [&](const Domain &D) { return D.Name == Name; });
  return Found == Domains.end() ? nullptr : &*Found;
}

static std::string describeFlags(uint32_t Flags) {
  if (Flags & ~HIVE_DOMAIN_FLAGS)
    return std::to_string(Flags);
  SmallVector<StringRef> Names;
  for (const DomainFlag &Flag : DomainFlagNames)
    if (Flags & Flag.Bit)
      Names.push_back(Flag.Macro);
  return Names.empty() ? "none" : join(Names, " | ");
}

static Error checkFlags(const Domain &Old, uint32_t Flags, StringRef File) {
  if (Old.Flags == Flags)
    return Error::success();
  return createStringError(
      "domain '" + Old.Name + "' has conflicting flags\n>>> " + Old.File +
      " has " + describeFlags(Old.Flags) + "\n>>> " + File + " has " +
      describeFlags(Flags) +
      "\n>>> every file that puts something in it must see its HIVE_DOMAIN");
}

static Error addDomain(Partition &Result, const Domain &New) {
  if (New.Name == HIVE_TEMPLATE_DOMAIN)
    return createStringError(New.File + " is compiled for the private libc's "
                                        "template, and cannot be linked");
  const Domain *Old = Result.find(New.Name);
  if (!Old) {
    Result.Domains.push_back(New);
    return Error::success();
  }
  if (Old->Masks != New.Masks)
    return createStringError(
        "domain '" + New.Name + "' mixes mask schemes\n>>> " + Old->File +
        " has -fhive-masks=" + schemeName(Old->Masks) + "\n>>> " + New.File +
        " has -fhive-masks=" + schemeName(New.Masks));
  return checkFlags(*Old, New.Flags, New.File);
}

static Error checkHostMasks(Partition &Result, ArrayRef<Record> Records) {
  const Record *Masked = find_if(Records, [](const Record &Unit) {
    return Unit.Host == HostCode::Masked;
  });
  std::string Reason = "the link";
  if (Masked != Records.end()) {
    Result.MaskHost = true;
    Reason = Masked->File;
  }

  Error Errors = Error::success();
  for (const Record &Unit : Records)
    if (Result.MaskHost && Unit.Host == HostCode::Plain)
      Errors =
          joinErrors(std::move(Errors),
                     createStringError("host code is only partly masked\n>>> " +
                                       Reason + " has -fhive-mask-host\n>>> " +
                                       Unit.File + " was compiled without it"));
  return Errors;
}

Error checkDomainCount(const Partition &Split, StringRef Labels) {
  if (Split.Domains.size() <= HIVE_MAX_DOMAINS)
    return Error::success();
  std::string List;
  for (const Domain &D : Split.Domains)
    List += "\n>>> '" + D.Name + "' in " + D.File;
  return createStringError(
      "the program has " + Twine(Split.Domains.size()) +
      " domains, but there are " + Labels + " for only " +
      Twine(HIVE_MAX_DOMAINS) + List +
      "\n>>> merge some of them; keeping many clients apart is a job for "
      "instances (HIVE_INSTANCES: one domain, a copy for each client)");
}

void warnOfEmptyDomains(const Partition &Split, ArrayRef<Record> Records,
                        StringRef NamedByOption) {
  if (!NamedByOption.empty() && !Split.find(NamedByOption))
    WithColor::warning(errs(), "hive-ld")
        << "nothing is in domain '" << NamedByOption
        << "'; -fhive-domain= acts on a file when it is compiled\n";

  // A header may well declare domains that one program does not use.
  constexpr StringLiteral Digits = "0123456789";
  StringSet<> Seen;
  for (const Record &Unit : Records)
    for (const Record::Domain &Empty : Unit.Declared) {
      const StringRef Name = Empty.Name;
      if (Split.find(Name) || !Seen.insert(Name).second)
        continue;
      for (const Domain &D : Split.Domains)
        if (D.Flags == 0 &&
            Name.rtrim(Digits) != StringRef(D.Name).rtrim(Digits) &&
            Name.edit_distance_insensitive(D.Name) <= Name.size() / 3)
          WithColor::warning(errs(), "hive-ld")
              << Unit.File << " gives " << describeFlags(Empty.Flags)
              << " to domain '" << Name << "', which is empty; did you mean '"
              << D.Name << "'?\n";
    }
}

Expected<Partition> mergeRecords(ArrayRef<Record> Records, bool MaskHost) {
  Partition Result;
  Result.MaskHost = MaskHost;
  Result.Recovers =
      any_of(Records, [](const Record &Unit) { return Unit.Recovers; });
  Error Errors = checkHostMasks(Result, Records);
  for (const Record &Unit : Records)
    for (const Record::Domain &D : Unit.Domains)
      Errors = joinErrors(
          std::move(Errors),
          addDomain(Result, {D.Name, D.Flags, Unit.Masks, Unit.File}));
  for (const Record &Unit : Records)
    for (const Record::Domain &D : Unit.Declared)
      if (const Domain *Old = Result.find(D.Name))
        Errors =
            joinErrors(std::move(Errors), checkFlags(*Old, D.Flags, Unit.File));

  sort(Result.Domains, [](const Domain &A, const Domain &B) {
    return StringRef(A.Name).compare_numeric(B.Name) < 0;
  });
  if (Errors)
    return Errors;
  return Result;
}

} // namespace hive
