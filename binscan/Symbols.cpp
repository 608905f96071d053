//===- Symbols.cpp - Names for addresses ----------------------------------===//

#include "Symbols.h"

#include "Limits.h"

#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace hive::scan;

using ELFFile = object::ELF64LEFile;

template <typename T> static T orEmpty(Expected<T> Value) {
  return expectedToOptional(std::move(Value)).value_or(T());
}

Symbols::Symbols(StringRef File) {
  std::optional<ELFFile> Object = expectedToOptional(ELFFile::create(File));
  if (!Object)
    return;
  ArrayRef<ELFFile::Elf_Shdr> Sections = orEmpty(Object->sections());
  auto FindTable = [&](unsigned Type) {
    return find_if(Sections, [&](const ELFFile::Elf_Shdr &Section) {
      return Section.sh_type == Type;
    });
  };
  const auto *Table = FindTable(ELF::SHT_SYMTAB);
  if (Table == Sections.end())
    Table = FindTable(ELF::SHT_DYNSYM);
  if (Table == Sections.end())
    return;

  std::vector<Function> All;
  StringRef Strings = orEmpty(Object->getStringTableForSymtab(*Table));
  ReadBudget Budget(File);
  for (const ELFFile::Elf_Sym &Symbol : orEmpty(Object->symbols(Table))) {
    StringRef Name = orEmpty(Symbol.getName(Strings));
    if (errorToBool(Budget.spend(Name)))
      return;
    // Hand-written assembly often has plain labels; "$x" and "$d" are not.
    if (Name.empty() || Name.starts_with("$") ||
        !is_contained({ELF::STT_FUNC, ELF::STT_NOTYPE}, Symbol.getType()) ||
        Symbol.st_shndx >= Sections.size())
      continue;
    const ELFFile::Elf_Shdr &Section = Sections[Symbol.st_shndx];
    if (!(Section.sh_flags & ELF::SHF_EXECINSTR))
      continue;
    uint64_t End = Symbol.st_size ? Symbol.st_value + Symbol.st_size
                                  : Section.sh_addr + Section.sh_size;
    if (Symbol.st_value < End)
      All.push_back({Symbol.st_value, End, Symbol.st_size != 0,
                     Name.take_front(MaxNameSize)});
  }

  sort(All, [](const Function &A, const Function &B) {
    return std::tuple(A.Start, !A.HasSize, A.Name) <
           std::tuple(B.Start, !B.HasSize, B.Name);
  });
  // A label inside a function does not start another.
  for (const Function &F : All)
    if (Functions.empty() || !Functions.back().HasSize ||
        Functions.back().End <= F.Start)
      Functions.push_back(F);
}

Symbols::Function Symbols::functionAt(uint64_t Address) const {
  auto Next = partition_point(
      Functions, [&](const Function &F) { return F.Start <= Address; });
  if (Next == Functions.begin() || Address >= std::prev(Next)->End)
    return {};
  return *std::prev(Next);
}
