//===- SymbolChecks.cpp - Whether files agree about names -----------------===//

#include "driver/ld/SymbolChecks.h"
#include "driver/DomainName.h"
#include "format/hive_format.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hive {

/// Everything that the units say about each name, in link order.
using Mentions = MapVector<StringRef, SmallVector<const Record::Symbol *, 2>>;

static Mentions collectMentions(ArrayRef<Record> Records) {
  Mentions Result;
  for (const Record &Unit : Records)
    for (const Record::Symbol &Symbol : Unit.Symbols)
      Result[Symbol.Name].push_back(&Symbol);
  return Result;
}

static std::string describeSide(StringRef Domain) {
  return Domain.empty() ? "the host" : ("domain '" + Domain + "'").str();
}

/// Returns a line such as ">>> a.c:1:5 defines it as an entry of domain '1'".
static std::string describe(const Record::Symbol &Symbol) {
  StringRef What;
  switch (Symbol.Kind) {
  case Role::Variable:
    What = "as a private variable of ";
    break;
  case Role::Function:
    What = "as a private function of ";
    break;
  case Role::Entry:
    What = "as an entry of ";
    break;
  case Role::Host:
    What = "in ";
    break;
  }
  return ("\n>>> " + Symbol.At +
          (Symbol.Defined ? " defines it " : " declares it ") + What +
          describeSide(Symbol.Domain))
      .str();
}

static Error checkAgreement(ArrayRef<const Record::Symbol *> Symbols) {
  const Record::Symbol &First = *Symbols.front();
  for (const Record::Symbol *Other : Symbols.drop_front())
    if (Other->Kind != First.Kind || Other->Domain != First.Domain)
      return createStringError("conflicting placements of '" + First.Name +
                               "'" + describe(First) + describe(*Other));
  return Error::success();
}

static Error checkUse(const Record &Unit, const Record::Use &Use,
                      const Record::Symbol &Symbol) {
  bool IsPrivate =
      Symbol.Kind == Role::Variable || Symbol.Kind == Role::Function;
  if (!IsPrivate || Use.From == Symbol.Domain)
    return Error::success();
  return createStringError("'" + Use.Name + "' is private to " +
                           describeSide(Symbol.Domain) + describe(Symbol) +
                           "\n>>> " + Unit.File + " uses it from " +
                           describeSide(Use.From));
}

Error checkPlacements(ArrayRef<Record> Records) {
  Mentions Names = collectMentions(Records);
  Error Errors = Error::success();
  for (const auto &[Name, Symbols] : Names)
    Errors = joinErrors(std::move(Errors), checkAgreement(Symbols));
  // Until the units agree, nobody can say whose use is the wrong one.
  if (Errors)
    return Errors;

  for (const Record &Unit : Records)
    for (const Record::Use &Use : Unit.Uses)
      if (auto *Found = Names.find(Use.Name); Found != Names.end())
        Errors = joinErrors(std::move(Errors),
                            checkUse(Unit, Use, *Found->second.front()));
  return Errors;
}

/// Whether \p Chosen, the definition that lld kept, is one that a unit made.
static bool isProtected(const Inventory::Symbol &Chosen,
                        ArrayRef<const Record::Symbol *> Symbols) {
  const Record::Symbol &First = *Symbols.front();
  if (First.Kind != Role::Entry)
    return domainOfSection(Chosen.Section) == First.Domain;
  // An entry's name is on its stub, which is host code. A strong definition
  // cannot be the one that a unit made weakly.
  return any_of(Symbols, [&](const Record::Symbol *Symbol) {
    return Symbol->Defined && (Chosen.Weak || !Symbol->Weak);
  });
}

void Definitions::add(StringRef File, const Inventory &Contents, bool Shared) {
  for (const auto &[Name, Symbol] : Contents.Globals) {
    if (!Symbol.Defined)
      continue;
    auto [Slot, IsFirst] = ByName.try_emplace(Name);
    Entry &Old = Slot->second;
    if (IsFirst ||
        (!Shared && (Old.Shared || Symbol.binding() > Old.Symbol.binding())))
      Old = {Symbol, File, Shared};
  }
}

Error checkForeignDefinitions(ArrayRef<Record> Records,
                              const Definitions &Chosen) {
  Error Errors = Error::success();
  for (const auto &[Name, Symbols] : collectMentions(Records)) {
    Definitions::Entry Found = Chosen.ByName.lookup(Name);
    // A private thread-local leaves only a placeholder under its own name.
    if (const Definitions::Entry Moved = Chosen.ByName.lookup(
            (Name + HIVE_DOMAIN_INFIX + Symbols.front()->Domain).str());
        Symbols.front()->Kind == Role::Variable && Moved.File == Found.File)
      Found = Moved;
    if (Symbols.front()->Kind == Role::Host || !Found.Symbol.Defined ||
        (!Found.Shared && isProtected(Found.Symbol, Symbols)))
      continue;
    Errors =
        joinErrors(std::move(Errors),
                   createStringError(
                       "'" + Name + "' would be left unprotected" +
                       describe(*Symbols.front()) + "\n>>> " + Found.File +
                       " defines it, and " +
                       (Found.Shared ? "a shared library cannot hold a domain"
                                     : "was not compiled from C by hive-cc")));
  }
  return Errors;
}

} // namespace hive
