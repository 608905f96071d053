//===- Inventory.cpp - What an object file holds --------------------------===//

#include "driver/ld/Inventory.h"
#include "binscan/Limits.h"
#include "format/hive_format.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using File = object::ELF64LEFile;

namespace hive {

/// Returns the section numbers that are too large for the symbols' own field.
static Expected<ArrayRef<File::Elf_Word>> readLargeIndexes(const File &ELF) {
  for (const File::Elf_Shdr &Section : cantFail(ELF.sections()))
    if (Section.sh_type == ELF::SHT_SYMTAB_SHNDX)
      return ELF.getSHNDXTable(Section);
  return ArrayRef<File::Elf_Word>();
}

static Error readSymbols(const File &ELF, const File::Elf_Shdr &Table,
                         ReadBudget &Budget, Inventory &Result) {
  Expected<ArrayRef<File::Elf_Word>> Indexes = readLargeIndexes(ELF);
  if (!Indexes)
    return Indexes.takeError();
  Expected<StringRef> Strings = ELF.getStringTableForSymtab(Table);
  if (!Strings)
    return Strings.takeError();
  Expected<File::Elf_Sym_Range> Symbols = ELF.symbols(&Table);
  if (!Symbols)
    return Symbols.takeError();

  for (const File::Elf_Sym &Symbol : *Symbols) {
    Expected<StringRef> Name = Symbol.getName(*Strings);
    if (!Name)
      return Name.takeError();
    if (Error E = Budget.spend(*Name))
      return E;
    if (!Symbol.isExternal()) {
      Result.Locals.emplace_back(*Name);
      continue;
    }
    Expected<const File::Elf_Shdr *> Section =
        ELF.getSection(Symbol, *Symbols, *Indexes);
    if (!Section)
      return Section.takeError();
    Expected<StringRef> SectionName =
        *Section ? ELF.getSectionName(**Section) : StringRef();
    if (!SectionName)
      return SectionName.takeError();
    if (Error E = Budget.spend(*SectionName))
      return E;
    Result.Globals[*Name] = {
        Symbol.isDefined(), Symbol.getBinding() == ELF::STB_WEAK,
        Symbol.isCommon(), Symbol.getVisibility() != ELF::STV_DEFAULT,
        SectionName->str()};
  }
  return Error::success();
}

static Error readSection(const File &ELF, const File::Elf_Shdr &Section,
                         ReadBudget &Budget, Inventory &Result) {
  Expected<StringRef> Name = ELF.getSectionName(Section);
  if (!Name)
    return Name.takeError();
  if (Error E = Budget.spend(*Name))
    return E;
  Result.Sections[*Name] |= Section.sh_flags;
  if (*Name != HIVE_RECORD_SECTION && *Name != HIVE_SUMMARY_SECTION)
    return Error::success();

  Expected<ArrayRef<uint8_t>> Bytes = ELF.getSectionContents(Section);
  if (!Bytes)
    return Bytes.takeError();
  if (Error E = Budget.spend(toStringRef(*Bytes)))
    return E;
  (*Name == HIVE_RECORD_SECTION ? Result.RecordText : Result.SummaryText)
      .append(Bytes->begin(), Bytes->end());
  return Error::success();
}

Inventory::Binding Inventory::Symbol::binding() const {
  if (!Defined)
    return Binding::Undefined;
  if (Weak)
    return Binding::Weak;
  return Common ? Binding::Common : Binding::Strong;
}

bool isVariableSection(StringRef Name, uint64_t Flags) {
  return Flags & ELF::SHF_WRITE && !Name.starts_with(".data.rel.ro") &&
         !Name.starts_with(HIVE_ROUTE_SECTION);
}

bool Inventory::isCode(const Symbol &S) const {
  return Sections.lookup(S.Section) & ELF::SHF_EXECINSTR;
}

void Inventory::merge(const Inventory &Later) {
  for (const auto &[Name, Flags] : Later.Sections)
    Sections[Name] |= Flags;
  for (const auto &[Name, New] : Later.Globals)
    if (Symbol &Old = Globals[Name]; New.binding() > Old.binding())
      Old = New;
}

Expected<Inventory> Inventory::read(MemoryBufferRef Buffer, Depth What) {
  auto Unreadable = [&](Error E) {
    return createFileError(Buffer.getBufferIdentifier(), std::move(E));
  };
  Expected<File> ELF = File::create(Buffer.getBuffer());
  if (!ELF)
    return Unreadable(ELF.takeError());
  Expected<File::Elf_Shdr_Range> Sections = ELF->sections();
  if (!Sections)
    return Unreadable(Sections.takeError());

  Inventory Result;
  ReadBudget Budget(Buffer.getBuffer());
  bool HasSymbols = false;
  for (const File::Elf_Shdr &Section : *Sections) {
    const bool IsTable =
        (What == Depth::Symbols && Section.sh_type == ELF::SHT_SYMTAB) ||
        (What == Depth::DynamicSymbols && Section.sh_type == ELF::SHT_DYNSYM);
    if (IsTable && std::exchange(HasSymbols, true))
      return Unreadable(createStringError("it has two tables of symbols"));
    if (Error E = IsTable ? readSymbols(*ELF, Section, Budget, Result)
                          : readSection(*ELF, Section, Budget, Result))
      return Unreadable(std::move(E));
  }
  return Result;
}

Expected<Inventory> Inventory::readFile(StringRef Path, Depth What) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return read(**Buffer, What);
}

} // namespace hive
