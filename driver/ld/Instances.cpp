//===- Instances.cpp - Whether instances can be kept apart ----------------===//

#include "driver/ld/Instances.h"
#include "driver/DomainName.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;

namespace hive {

static bool isAssembly(const Record &Unit) { return Unit.Assembly; }

/// A file of assembly may have any number of functions that C does not use. The
/// symbols tell which it does: no record lists what a table alone refers to.
static Error checkLeavesAreDeclared(const Survey &Found) {
  StringMap<const Domain *> Functions;
  for (const Record &Unit : make_filter_range(Found.Records, isAssembly))
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (const Domain *D = Found.Split.find(Symbol.Domain);
          D && D->hasInstances())
        Functions[Symbol.Name] = D;
  if (Functions.empty())
    return Error::success();

  Expected<std::vector<SurveyedObject>> Objects =
      Found.readObjects(HIVE_RECORD_SECTION);
  if (!Objects)
    return Objects.takeError();
  Error Errors = Error::success();
  for (const SurveyedObject &Object : *Objects)
    for (const auto &[Key, Symbol] : Object.Contents.Globals) {
      const StringRef Name = Key;
      if (Functions.contains(Name) && !Object.Units.empty() &&
          none_of(Object.Units, [&](const Record &Unit) {
            return Unit.Assembly || Unit.knowsLeaf(Name);
          }))
        Errors = joinErrors(
            std::move(Errors),
            createStringError("the assembly function '" + Name +
                              "' cannot be guarded, and " +
                              Functions.at(Name)->whyInstances() + "\n>>> " +
                              Object.Units.front().File +
                              " uses it; declare it HIVE_TRUSTED_LEAF there"));
    }
  return Errors;
}

Error checkGuarded(const Survey &Found) {
  auto IsGuarded = [&](StringRef Name) {
    const Domain *D = Found.Split.find(Name);
    return D && D->hasInstances();
  };
  Error Errors = Error::success();
  auto Refuse = [&](const Twine &What, StringRef Domain, const Twine &Advice) {
    Errors =
        joinErrors(std::move(Errors),
                   createStringError(What + " cannot be guarded, and " +
                                     Found.Split.find(Domain)->whyInstances() +
                                     "\n>>> " + Advice));
  };

  StringSet<> Compiled, Leaves;
  for (const Record &Unit : Found.Records) {
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Defined)
        Compiled.insert(Symbol.Name);
    for (const Record::Function &Leaf : Unit.Leaves)
      Leaves.insert(Leaf.Name);
  }

  for (const Record &Unit : Found.Records) {
    StringSet<> Seen;
    for (const Record::Function &Leaf : Unit.Leaves)
      Seen.insert(Leaf.Name);
    for (const Record::Use &Use : Unit.Uses) {
      if (!IsGuarded(Use.From))
        continue;
      if (is_contained(OpaqueCalls, Use.Name) && !Compiled.contains(Use.Name))
        Refuse("'" + Use.Name + "'", Use.From,
               Unit.File + " uses it; call it from a HIVE_HOST function");
      else if (Leaves.contains(Use.Name) && !Unit.Assembly &&
               !Seen.contains(Use.Name))
        Refuse("the trusted leaf '" + Use.Name + "'", Use.From,
               Unit.File + " uses it, but does not see its HIVE_TRUSTED_LEAF");
    }
  }

  for (const auto &[Name, Symbol] : Found.Program.Globals) {
    const StringRef Owner = domainOfSection(Symbol.Section);
    auto [Stem, Rest] = Name.split(HIVE_DOMAIN_INFIX);
    // The compiler's calls out are weak.
    if (IsGuarded(Owner) && (Rest.empty() || !Symbol.Weak) &&
        !Compiled.contains(Stem) && !Leaves.contains(Stem))
      Refuse("'" + Name + "'", Owner,
             "it was not compiled from C by hive-cc; a function can be "
             "declared HIVE_TRUSTED_LEAF");
  }
  return joinErrors(std::move(Errors), checkLeavesAreDeclared(Found));
}

Error checkAssemblyVariables(const Survey &Found) {
  Error Errors = Error::success();
  for (const Record &Unit : make_filter_range(Found.Records, isAssembly))
    for (const Record::Use &Use : Unit.Uses) {
      const Domain *D = Found.Split.find(Use.From);
      const Inventory::Symbol Target = Found.Program.Globals.lookup(Use.Name);
      if (D && D->hasInstances() &&
          domainOfSection(Target.Section) == D->Name &&
          !Found.Program.isCode(Target))
        Errors = joinErrors(
            std::move(Errors),
            createStringError("the assembly in " + Unit.File + " uses '" +
                              Use.Name + "', and " + D->whyInstances() +
                              "\n>>> it would see only the initial value; pass "
                              "it the address"));
    }
  return Errors;
}

Error checkTagsForInstances(const Partition &Split) {
  const size_t Needed =
      Split.Domains.size() +
      count_if(Split.Domains, [](const Domain &D) { return D.hasInstances(); });
  if (Needed > HIVE_MAX_DOMAINS)
    return createStringError(
        "the program needs " + Twine(Needed) + " tags, but there are only " +
        Twine(HIVE_MAX_DOMAINS) +
        "\n>>> a domain takes one, or at least two if it has any flag");
  for (const Domain &D : Split.Domains)
    if (D.hasInstances() && D.Masks != MaskScheme::Tuned)
      return createStringError(
          D.whyInstances() + ", and so needs the default masks\n>>> " + D.File +
          " has -fhive-masks=" + schemeName(D.Masks));
  return Error::success();
}

std::vector<StringRef> findPublicConstants(const Survey &Found,
                                           const Domain &D) {
  std::vector<const Record::Constant *> Constants;
  std::set<StringRef> Public;
  for (const Record &Unit : Found.Records)
    for (const Record::Constant &C : Unit.Constants)
      if (domainOfSection(C.Section) == D.Name) {
        Constants.push_back(&C);
        Public.insert(C.Section);
      }

  // A constant is private if a target is. That spreads from each section of the
  // domain's that is no such constant, once along each reference.
  StringMap<std::vector<StringRef>> Users;
  for (const Record::Constant *C : Constants)
    for (const StringRef Target : C->Targets) {
      const auto Symbol = Found.Program.Globals.find(Target);
      const StringRef Section = Symbol == Found.Program.Globals.end()
                                    ? Target
                                    : Symbol->second.Section;
      if (domainOfSection(Section) == D.Name)
        Users[Section].push_back(C->Section);
    }
  std::vector<StringRef> Private;
  for (const StringRef Section : Users.keys())
    if (!Public.count(Section))
      Private.push_back(Section);
  while (!Private.empty()) {
    const auto Each = Users.find(Private.back());
    Private.pop_back();
    if (Each != Users.end())
      for (const StringRef User : Each->second)
        if (Public.erase(User))
          Private.push_back(User);
  }
  return {Public.begin(), Public.end()};
}

} // namespace hive
