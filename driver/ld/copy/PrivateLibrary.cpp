//===- PrivateLibrary.cpp - A domain's copy of a library ------------------===//
//
// A library is compiled like any other code of a domain, for LibraryDomain. Its
// copy differs only in names: the domain's, and x.hive-in-D for each x that it
// defines. So the rest of the link checks it as a part of the program.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/copy/PrivateLibrary.h"
#include "driver/DomainName.h"
#include "driver/ld/copy/Assembly.h"
#include "driver/ld/copy/Notes.h"
#include "format/Libraries.h"

using namespace llvm;

namespace hive {

PrivateLibrary::PrivateLibrary(Domain D, const Survey &Found)
    : Owner(std::move(D)) {
  for (const Record &Unit : Found.Records)
    for (const Record::Symbol &Symbol : Unit.Symbols)
      if (Symbol.Defined && Symbol.Domain == Owner.Name)
        Replaced.insert(Symbol.Name);
}

static std::string libraryOption(uint32_t Flags) {
  std::string Option = "-fhive-library";
  char Separator = '=';
  for (const DomainFlag &Flag : DomainFlagNames)
    if (Flags & Flag.Bit)
      Option += std::exchange(Separator, ',') + Flag.Option.str();
  return Option;
}

/// A file of constants is in no domain, however it was compiled.
static bool hasOnlyConstants(const Inventory &Contents, const Record &Unit) {
  return Unit.Host == HostCode::None &&
         none_of(Contents.Sections, [](const auto &Section) {
           return isVariableSection(Section.first(), Section.second) &&
                  domainOfSection(Section.first()) != LibraryDomain;
         });
}

Error PrivateLibrary::check(const Template::Member &M, StringRef Path) const {
  const StringRef Name = M.Bytes->getBufferIdentifier();
  const std::string Where =
      Name == Path ? Name.str() : (Path + "(" + Name + ")").str();
  auto Refuse = [&](const Twine &Why) {
    return createStringError("domain '" + Owner.Name +
                             "' cannot have a copy of " + Path + "\n>>> " +
                             Where + Why);
  };
  constexpr StringLiteral Unbuilt = " was not compiled with -fhive-library";

  Expected<std::vector<Record>> Units = parseRecords(M.Contents.RecordText);
  if (!Units)
    return createFileError(Where, Units.takeError());
  if (Units->empty() && findAssemblyMark(M.Contents) != LibraryDomain)
    return Refuse(Unbuilt);
  for (const Record &Unit : *Units) {
    if (Unit.Domains.empty() && !hasOnlyConstants(M.Contents, Unit))
      return Refuse(Unbuilt);
    for (const Record::Domain &D : Unit.Domains) {
      if (D.Name != LibraryDomain)
        return Refuse(" has something in domain '" + D.Name +
                      "'; compile it with -fhive-library alone");
      if (D.Flags != Owner.Flags)
        return Refuse(" was compiled with " + libraryOption(D.Flags) +
                      ", and this domain needs " + libraryOption(Owner.Flags));
    }
  }
  return Error::success();
}

Error PrivateLibrary::add(StringRef Path) {
  const size_t Before = Archives.members().size();
  if (Error E = Archives.add(Path))
    return E;
  for (const Template::Member &M : Archives.members().drop_front(Before))
    if (Error E = check(M, Path))
      return E;
  return Error::success();
}

bool PrivateLibrary::provides(StringRef Name) const {
  return Archives.findDefiner(Name) && !Replaced.contains(Name);
}

bool PrivateLibrary::isCode(StringRef Name) const {
  const Inventory &Contents = Archives.findDefiner(Name)->Contents;
  return Contents.isCode(Contents.Globals.at(Name));
}

bool PrivateLibrary::isCallable(StringRef Name) const {
  return isCode(Name) &&
         !Archives.findDefiner(Name)->Contents.Globals.at(Name).Weak;
}

std::string PrivateLibrary::privateName(StringRef Name) const {
  const StringRef Stem = stemOf(Name);
  return (Stem + CopyInfix + Owner.Name + Name.drop_front(Stem.size())).str();
}

bool PrivateLibrary::require(StringRef Name) {
  const size_t Before = Chosen.size();
  Archives.choose({Name}, Chosen, [&](StringRef Symbol) {
    return provides(stemOf(Symbol)) ? stemOf(Symbol) : "";
  });
  return Chosen.size() != Before;
}

Expected<ObjectBytes>
PrivateLibrary::copy(const Template::Member &Original) const {
  const StringSet<> Locals(from_range, Original.Contents.Locals);
  auto Rename = [&](StringRef Name) {
    const char *Prefix =
        Name.consume_front(HIVE_TAKEN_PREFIX) ? HIVE_TAKEN_PREFIX : "";
    const std::string New = replaceDomain(Name, LibraryDomain, Owner.Name);
    return Prefix + (provides(stemOf(Name)) && !Locals.contains(stemOf(Name))
                         ? privateName(New)
                         : New);
  };
  ObjectEditor Edits(*Original.Bytes, Original.Contents);
  Edits.moveDomain(LibraryDomain, Owner.Name);
  if (Error E = renameWithNotes(Edits, Original.Contents, Rename, LibraryDomain,
                                Owner.Name))
    return createFileError(Original.Bytes->getBufferIdentifier(), std::move(E));
  return Edits.finish();
}

Error PrivateLibrary::write(StringRef Path) const {
  return Archives.write(Path, Chosen, [&](const Template::Member &Original) {
    return copy(Original);
  });
}

} // namespace hive
