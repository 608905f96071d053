//===- Contents.cpp - What strip can remove from a program ----------------===//

#include "Contents.h"

#include "binscan/Limits.h"
#include "format/hive_format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
using namespace hive;
using namespace hive::report;

using ELFFile = object::ELF64LEFile;

template <typename T> static T orEmpty(Expected<T> Value) {
  return expectedToOptional(std::move(Value)).value_or(T());
}

std::string hive::report::printable(StringRef Name) {
  std::string Result;
  while (!Name.empty()) {
    const StringRef Character =
        Name.take_front(getNumBytesForUTF8(Name.front()));
    const bool IsSafe = sys::unicode::columnWidthUTF8(Character) >= 0;
    Result += IsSafe ? Character : "?";
    Name = Name.drop_front(IsSafe ? Character.size() : 1);
  }
  return Result;
}

static Error readLines(StringRef Section, JSONBudget &Budget,
                       std::vector<json::Object> &Objects) {
  for (StringRef Line; !(Line = takeJSONLine(Section)).empty();) {
    if (Error E = Budget.spend(Line))
      return E;
    std::optional<json::Value> Value = expectedToOptional(json::parse(Line));
    if (json::Object *Object = Value ? Value->getAsObject() : nullptr;
        Object && Object->getInteger("version") == HIVE_FORMAT_VERSION)
      Objects.push_back(std::move(*Object));
  }
  return Error::success();
}

static Error readSymbols(const ELFFile &Object, const ELFFile::Elf_Shdr &Table,
                         ReadBudget &Budget, Contents &Result) {
  const StringRef Strings = orEmpty(Object.getStringTableForSymtab(Table));
  StringRef Source;
  for (const ELFFile::Elf_Sym &S : orEmpty(Object.symbols(&Table))) {
    const StringRef Name = orEmpty(S.getName(Strings));
    if (Error E = Budget.spend(Name))
      return E;
    const bool IsStatic =
        !S.isExternal() && S.getVisibility() == ELF::STV_DEFAULT;
    if (S.getType() == ELF::STT_FILE)
      Source = Name.take_front(MaxNameSize);
    else if (!S.isUndefined())
      Result.Symbols[Name].push_back(
          {S.st_value, S.st_size, IsStatic, IsStatic ? Source : ""});
  }
  return Error::success();
}

Error Contents::read(StringRef File) {
  std::optional<ELFFile> Object = expectedToOptional(ELFFile::create(File));
  if (!Object)
    return Error::success();
  ReadBudget Bytes(File);
  JSONBudget JSON;
  const ELFFile::Elf_Shdr *Table = nullptr;
  for (const ELFFile::Elf_Shdr &Section : orEmpty(Object->sections())) {
    if (Section.sh_type == ELF::SHT_SYMTAB && !Table)
      Table = &Section;
    const StringRef Title = orEmpty(Object->getSectionName(Section));
    if (Error E = Bytes.spend(Title))
      return E;
    if (Title != HIVE_RECORD_SECTION && Title != HIVE_SUMMARY_SECTION)
      continue;
    const StringRef Text =
        toStringRef(orEmpty(Object->getSectionContents(Section)));
    if (Error E = Bytes.spend(Text))
      return E;
    if (Error E = readLines(Text, JSON,
                            Title == HIVE_RECORD_SECTION ? Records : Summaries))
      return E;
  }
  return Table ? readSymbols(*Object, *Table, Bytes, *this) : Error::success();
}

ArrayRef<Symbol> Contents::find(const Twine &Name) const {
  auto It = Symbols.find(Name.str());
  return It == Symbols.end() ? ArrayRef<Symbol>() : It->second;
}
