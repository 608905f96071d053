//===- Survey.cpp - What a link's inputs ask for --------------------------===//

#include "driver/ld/Survey.h"
#include "driver/DomainName.h"
#include "driver/ld/Bitcode.h"
#include "driver/ld/SymbolChecks.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;

namespace hive {

static bool isShared(const InputFile &File) {
  return identify_magic(File.Bytes->getBuffer()) ==
         file_magic::elf_shared_object;
}

/// Whether \p File is from the libraries that a private libc stands in for.
static bool isSystemLibrary(const InputFile &File) {
  StringRef Name = File.container();
  return is_contained({"libc.a", "libc_nonshared.a", "libm.a", "libmvec.a",
                       "libpthread.a", "libpthread_nonshared.a", "librt.a",
                       "libatomic.a", "libgcc.a", "libgcc_eh.a"},
                      Name) ||
         Name.starts_with("libm-2.") || Name.starts_with("libclang_rt.");
}

/// Anything but bitcode and 64-bit ELF, such as a blob, holds nothing of
/// Hive's.
static Expected<Inventory> read(const InputFile &File, bool WithSymbols) {
  StringRef Bytes = File.Bytes->getBuffer();
  if (identify_magic(Bytes) == file_magic::bitcode)
    return readBitcode(*File.Bytes);
  if (!Bytes.starts_with(ELF::ElfMagic) || Bytes.size() < ELF::EI_NIDENT ||
      Bytes[ELF::EI_CLASS] != ELF::ELFCLASS64)
    return Inventory();
  if (!WithSymbols)
    return Inventory::read(*File.Bytes, Inventory::Depth::Sections);
  return Inventory::read(*File.Bytes, isShared(File)
                                          ? Inventory::Depth::DynamicSymbols
                                          : Inventory::Depth::Symbols);
}

Error Survey::readRecords(const Workspace &Work, const Arguments &Args,
                          const StandInMap &StandIns) {
  if (Error E = findInputFiles(Work, Args, StandIns).moveInto(Files))
    return E;
  for (const InputFile &File : Files) {
    if (isShared(File))
      continue;
    Expected<Inventory> Contents = read(File, /*WithSymbols=*/false);
    if (!Contents)
      return Contents.takeError();
    Expected<std::vector<Record>> Units = parseRecords(Contents->RecordText);
    if (!Units)
      return Units.takeError();
    for (Record &Unit : *Units) {
      NeedsNativeCode |= Unit.isProtected() &&
                         Contents->Sections.contains(EmbeddedBitcodeSection);
      Records.push_back(std::move(Unit));
    }
    if (!isSystemLibrary(File))
      Program.merge(*Contents);
  }
  return Error::success();
}

Expected<std::vector<SurveyedObject>>
Survey::readObjects(StringRef Text) const {
  std::vector<SurveyedObject> Result;
  for (const InputFile &File : Files) {
    const StringRef Bytes = File.Bytes->getBuffer();
    if (identify_magic(Bytes) != file_magic::elf_relocatable ||
        !Bytes.contains(Text))
      continue;
    SurveyedObject &Object = Result.emplace_back();
    Object.File = &File;
    if (Error E = read(File, /*WithSymbols=*/true).moveInto(Object.Contents))
      return E;
    if (Error E =
            parseRecords(Object.Contents.RecordText).moveInto(Object.Units))
      return E;
  }
  return Result;
}

std::optional<Domain> Survey::findDomain(StringRef Name) const {
  for (const Record &Unit : Records)
    for (const Record::Domain &D : Unit.Domains)
      if (D.Name == Name)
        return Domain{D.Name, D.Flags, Unit.Masks, Unit.File};
  return std::nullopt;
}

static bool hasDomain(const Inventory &Contents) {
  return any_of(Contents.Sections.keys(), [](StringRef Section) {
    return !domainOfSection(Section).empty();
  });
}

bool Survey::mentionsDomains() const {
  auto IsPlaced = [](const Record::Symbol &S) { return !S.Domain.empty(); };
  return any_of(Records,
                [&](const Record &Unit) {
                  return !Unit.Domains.empty() ||
                         any_of(Unit.Symbols, IsPlaced);
                }) ||
         hasDomain(Program);
}

/// The script would give the host any section of a domain that it does not
/// know, as when a tool has removed an object's record.
static Error checkSectionsHaveDomains(const Inventory &Program,
                                      const Partition &Split) {
  for (StringRef Section : Program.Sections.keys()) {
    StringRef Name = domainOfSection(Section);
    if (!Name.empty() && !Split.find(Name))
      return createStringError("section " + Section + " belongs to domain '" +
                               Name +
                               "', but its object has no " HIVE_RECORD_SECTION
                               " section that says so");
  }
  return Error::success();
}

Error Survey::checkDefinitions() {
  Definitions Chosen;
  for (const InputFile &File : Files) {
    Expected<Inventory> Contents = read(File, /*WithSymbols=*/true);
    if (!Contents)
      return Contents.takeError();
    Chosen.add(File.Name, *Contents, isShared(File));
    if (!isShared(File) && !isSystemLibrary(File))
      Program.merge(*Contents);
    if (!hasDomain(*Contents))
      for (const auto &[Name, Symbol] : Contents->Globals)
        if (!Symbol.Defined)
          NamedOutsideDomains.insert(Name);
  }
  return checkForeignDefinitions(Records, Chosen);
}

Error Survey::partition(bool MaskHost) {
  Error Errors = mergeRecords(Records, MaskHost).moveInto(Split);
  if (Error E = joinErrors(std::move(Errors), checkPlacements(Records)))
    return E;
  if (!mentionsDomains())
    return Error::success();
  Errors = checkDefinitions();
  return joinErrors(std::move(Errors),
                    checkSectionsHaveDomains(Program, Split));
}

} // namespace hive
