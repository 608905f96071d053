//===- Contents.cpp - What strip can remove from a program ----------------===//

#include "Contents.h"

#include "format/hive_format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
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

static void readLines(ArrayRef<uint8_t> Section,
                      std::vector<json::Object> &Objects) {
  // A linker may pad with zeros between the lines of two objects.
  SmallVector<StringRef> Lines;
  SplitString(toStringRef(Section), Lines, StringRef("\n\0", 2));
  for (StringRef Line : Lines) {
    std::optional<json::Value> Value = expectedToOptional(json::parse(Line));
    if (json::Object *Object = Value ? Value->getAsObject() : nullptr;
        Object && Object->getInteger("version") == HIVE_FORMAT_VERSION)
      Objects.push_back(std::move(*Object));
  }
}

Contents::Contents(StringRef File) {
  std::optional<ELFFile> Object = expectedToOptional(ELFFile::create(File));
  if (!Object)
    return;
  for (const ELFFile::Elf_Shdr &Section : orEmpty(Object->sections())) {
    const StringRef Title = orEmpty(Object->getSectionName(Section));
    if (Title == HIVE_RECORD_SECTION || Title == HIVE_SUMMARY_SECTION)
      readLines(orEmpty(Object->getSectionContents(Section)),
                Title == HIVE_RECORD_SECTION ? Records : Summaries);
    if (Section.sh_type != ELF::SHT_SYMTAB)
      continue;

    const StringRef Strings = orEmpty(Object->getStringTableForSymtab(Section));
    StringRef Source;
    for (const ELFFile::Elf_Sym &S : orEmpty(Object->symbols(&Section))) {
      const StringRef Name = orEmpty(S.getName(Strings));
      const bool IsStatic =
          !S.isExternal() && S.getVisibility() == ELF::STV_DEFAULT;
      if (S.getType() == ELF::STT_FILE)
        Source = Name;
      else if (!S.isUndefined())
        Symbols[Name].push_back(
            {S.st_value, S.st_size, IsStatic, IsStatic ? Source : ""});
    }
  }
}

ArrayRef<Symbol> Contents::find(const Twine &Name) const {
  auto It = Symbols.find(Name.str());
  return It == Symbols.end() ? ArrayRef<Symbol>() : It->second;
}
