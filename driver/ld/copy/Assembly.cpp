//===- Assembly.cpp - Places assembly in a domain -------------------------===//

#include "driver/ld/copy/Assembly.h"
#include "driver/ld/copy/AssemblyObject.h"
#include "driver/ld/copy/Substitutes.h"
#include "format/Libraries.h"

using namespace llvm;

namespace hive {

StringRef findAssemblyMark(const Inventory &Contents) {
  for (StringRef Name : Contents.Locals)
    if (Name.consume_front(AssemblyMark))
      return Name;
  return "";
}

static Expected<std::vector<SurveyedObject>> findMarked(const Survey &Found) {
  Expected<std::vector<SurveyedObject>> Objects =
      Found.readObjects(AssemblyMark);
  if (Objects)
    erase_if(*Objects, [](const SurveyedObject &Object) {
      return findAssemblyMark(Object.Contents).empty();
    });
  return Objects;
}

static Error cannotMerge(const SurveyedObject &Object) {
  return createStringError(
      Object.File->Name + " has assembly for domain '" +
      findAssemblyMark(Object.Contents) +
      "', which must be an object of its own\n>>> put it in an archive, and "
      "do not merge it with -r");
}

Error checkNoAssembly(const Survey &Found) {
  Expected<std::vector<SurveyedObject>> Objects = findMarked(Found);
  if (!Objects)
    return Objects.takeError();
  return Objects->empty() ? Error::success() : cannotMerge(Objects->front());
}

/// The names whose place C has decided.
static StringSet<> findPlacedNames(const Survey &Found) {
  StringSet<> Names;
  for (const Record &Unit : Found.Records)
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Defined || Symbol.Kind == Role::Host)
        Names.insert(Symbol.Name);
  return Names;
}

Expected<bool> placeAssembly(const Workspace &Work, const Survey &Found,
                             LinkCommand &Command) {
  Expected<std::vector<SurveyedObject>> Objects = findMarked(Found);
  if (!Objects)
    return Objects.takeError();
  if (Objects->empty())
    return false;

  const StringSet<> PlacedNames = findPlacedNames(Found);
  Substitutes Placed;
  for (const SurveyedObject &Object : *Objects) {
    if (!Object.Units.empty())
      return cannotMerge(Object);
    const StringRef Name = findAssemblyMark(Object.Contents);
    const std::optional<Domain> Owner = Found.findDomain(Name);
    if (!Owner)
      return createStringError(Object.File->Name +
                               " has assembly for domain '" + Name +
                               "', but the program has no C in it");
    Expected<ObjectBytes> Copy = moveIntoDomain(Object, *Owner, PlacedNames);
    if (!Copy)
      return Copy.takeError();
    Placed.add(*Object.File, std::move(*Copy));
  }
  if (Error E = Placed.apply(Work, Command))
    return E;
  return true;
}

} // namespace hive
