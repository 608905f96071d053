//===- Libraries.cpp - Binds domains to their libraries -------------------===//
//
// The program's objects were compiled with no knowledge of the libraries. Their
// records say which side uses each name, so those of a domain can be renamed to
// match its copy, while the host's stay as they are.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/copy/Libraries.h"
#include "driver/ld/copy/Notes.h"
#include "driver/ld/copy/PrivateLibrary.h"
#include "driver/ld/copy/Substitutes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace hive {

using Libraries = std::map<std::string, PrivateLibrary>;

static Expected<Libraries> load(const LinkOptions &Options,
                                const Survey &Found) {
  Libraries All;
  for (const auto &[Name, Path] : Options.Libraries) {
    std::optional<Domain> Owner = Found.findDomain(Name);
    if (!Owner)
      return createStringError("-fhive-link= gives " + Path + " to domain '" +
                               Name + "', but the program has no such domain");
    if (Error E = All.try_emplace(Name, *Owner, Found).first->second.add(Path))
      return E;
  }
  return All;
}

/// For each name that an object leaves undefined, the library in which each
/// side that uses it finds it. Null stands for the sides that have none.
using Bindings = MapVector<StringRef, SmallSetVector<PrivateLibrary *, 2>>;

static bool isDeclaredHost(const Record &Unit, StringRef Name) {
  return any_of(Unit.Symbols, [&](const Record::Symbol &Symbol) {
    return Symbol.Name == Name && Symbol.Kind == Role::Host;
  });
}

static Bindings findBindings(const SurveyedObject &Object, Libraries &All) {
  Bindings Result;
  for (const Record &Unit : Object.Units)
    for (const auto &[Name, From] : Unit.Uses) {
      const auto Own = All.find(From);
      const bool Binds =
          Own != All.end() && Own->second.provides(Name) &&
          !(Own->second.isCode(Name) && isDeclaredHost(Unit, Name));
      Result[Name].insert(Binds ? &Own->second : nullptr);
    }
  Result.remove_if([](const auto &Binding) {
    return none_of(Binding.second, [](PrivateLibrary *L) { return L; });
  });
  return Result;
}

/// Each side calls x by a name of its own, x.hive.D. But they share x itself,
/// which is enough for a function's address only: routes see to the rest.
static Expected<ObjectBytes> bind(const SurveyedObject &Object,
                                  const Bindings &Names) {
  StringMap<std::string> New;
  for (const auto &[Name, Users] : Names) {
    for (const PrivateLibrary *L : Users) {
      if (!L)
        continue;
      if (Users.size() > 1 && !L->isCallable(Name))
        return createStringError(
            "domain '" + L->domain() + "' has its own copy of '" + Name +
            "'\n>>> " + Object.File->Name +
            " uses that name on another side too; move one use to another "
            "file");
      const std::string Own = (Name + HIVE_DOMAIN_INFIX + L->domain()).str();
      New[Own] = L->privateName(Own);
    }
    if (Users.contains(nullptr))
      continue;
    for (const std::string &Symbol :
         {Name.str(), (Name + HIVE_DOOR_SUFFIX).str()})
      New[Symbol] = Users.front()->privateName(Symbol);
    New[(HIVE_TAKEN_PREFIX + Name).str()] =
        HIVE_TAKEN_PREFIX + Users.front()->privateName(Name);
  }

  ObjectEditor Edits(*Object.File->Bytes, Object.Contents);
  if (Error E = renameWithNotes(Edits, Object.Contents, [&](StringRef Name) {
        return New.contains(Name) ? New.at(Name) : Name.str();
      }))
    return createFileError(Object.File->Name, std::move(E));
  return Edits.finish();
}

/// Returns whether \p Objects need any member that has not been chosen yet.
static bool require(ArrayRef<SurveyedObject> Objects, Libraries &All) {
  bool Grew = false;
  for (const SurveyedObject &Object : Objects)
    for (const auto &[Name, Users] : findBindings(Object, All))
      for (PrivateLibrary *L : Users)
        if (L && !Object.Contents.Globals.lookup(Name).Weak)
          Grew |= L->require(Name);
  return Grew;
}

static Expected<Arguments> writeCopies(const Workspace &Work,
                                       const Libraries &All) {
  Arguments Args{"--whole-archive"};
  for (const auto &[Name, Library] : All) {
    Args.push_back(Work.file("libraries" HIVE_DOMAIN_INFIX + Name + ".a"));
    if (Error E = Library.write(Args.back()))
      return E;
  }
  Args.emplace_back("--no-whole-archive");
  return Args;
}

Error linkLibraries(const Job &Link, const Target &Machine,
                    const Survey &Found) {
  Expected<Libraries> All = load(Link.Options, Found);
  if (!All)
    return All.takeError();

  // A copy may pull in more of the program, which may need more of the library.
  Arguments Copies;
  Survey Wider;
  std::vector<SurveyedObject> Objects;
  for (const Survey *Latest = &Found;; Latest = &Wider) {
    if (Error E = Latest->readObjects(HIVE_DOMAIN_INFIX).moveInto(Objects))
      return E;
    if (!require(Objects, *All))
      break;
    if (Error E = writeCopies(Link.Work, *All).moveInto(Copies))
      return E;
    Arguments Trial = Machine.trialArguments();
    append_range(Trial, Copies);
    Wider = {};
    if (Error E = Wider.readRecords(Link.Work, Trial, Link.Command.StandIns))
      return E;
  }

  Substitutes Bound;
  for (const SurveyedObject &Object : Objects)
    if (const Bindings Names = findBindings(Object, *All); !Names.empty()) {
      Expected<ObjectBytes> Copy = bind(Object, Names);
      if (!Copy)
        return Copy.takeError();
      Bound.add(*Object.File, std::move(*Copy));
    }
  append_range(Link.Command.Args, Copies);
  return Bound.apply(Link.Work, Link.Command);
}

} // namespace hive
