//===- Instances.cpp - Whether instances can be kept apart ----------------===//

#include "driver/ld/Instances.h"
#include "driver/DomainName.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;

namespace hive {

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
    for (const Record::Leaf &Leaf : Unit.Leaves)
      Leaves.insert(Leaf.Name);
  }

  for (const Record &Unit : Found.Records)
    for (const Record::Use &Use : Unit.Uses) {
      if (!IsGuarded(Use.From))
        continue;
      if (is_contained(OpaqueCalls, Use.Name) && !Compiled.contains(Use.Name))
        Refuse("'" + Use.Name + "'", Use.From,
               Unit.File + " uses it; call it from a HIVE_HOST function");
      else if (Leaves.contains(Use.Name) &&
               none_of(Unit.Leaves, [&](const Record::Leaf &Leaf) {
                 return Leaf.Name == Use.Name;
               }))
        Refuse("the trusted leaf '" + Use.Name + "'", Use.From,
               Unit.File + " uses it, but does not see its HIVE_TRUSTED_LEAF");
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

  auto IsPrivate = [&](StringRef Target) {
    const auto Symbol = Found.Program.Globals.find(Target);
    const StringRef Section =
        Symbol == Found.Program.Globals.end() ? Target : Symbol->second.Section;
    return domainOfSection(Section) == D.Name && !Public.count(Section);
  };
  for (size_t Before = 0;
       std::exchange(Before, Public.size()) != Public.size();)
    for (const Record::Constant *C : Constants)
      if (any_of(C->Targets, IsPrivate))
        Public.erase(C->Section);
  return {Public.begin(), Public.end()};
}

} // namespace hive
