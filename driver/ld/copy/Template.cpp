//===- Template.cpp - Objects that domains get copies of ------------------===//

#include "driver/ld/copy/Template.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;

namespace hive {

Error Template::add(StringRef Path) {
  Expected<std::vector<ObjectBytes>> Objects = readMembers(Path);
  if (!Objects)
    return Objects.takeError();
  for (ObjectBytes &Bytes : *Objects) {
    if (identify_magic(Bytes->getBuffer()) != file_magic::elf_relocatable)
      return createStringError(
          Bytes->getBufferIdentifier() +
          " is not an object file or a static library, so a domain cannot "
          "have a copy of it");
    Expected<Inventory> Contents = Inventory::read(*Bytes);
    if (!Contents)
      return createFileError(Path, Contents.takeError());

    for (const auto &[Name, Symbol] : Contents->Globals) {
      if (!Symbol.Defined)
        continue;
      auto [Entry, IsFirst] = Definers.try_emplace(Name, Members.size());
      if (!IsFirst && !Symbol.Weak &&
          Members[Entry->second].Contents.Globals.lookup(Name).Weak)
        Entry->second = Members.size();
    }
    Members.push_back({std::move(Bytes), std::move(*Contents)});
  }
  return Error::success();
}

const Template::Member *Template::findDefiner(StringRef Name) const {
  const auto Found = Definers.find(Name);
  return Found == Definers.end() ? nullptr : &Members[Found->second];
}

void Template::choose(std::vector<StringRef> Wanted, Choice &Chosen,
                      function_ref<StringRef(StringRef)> Resolve) const {
  while (!Wanted.empty()) {
    auto Definer = Definers.find(Wanted.back());
    Wanted.pop_back();
    if (Definer == Definers.end() || !Chosen.insert(Definer->second).second)
      continue;
    for (const auto &[Name, Symbol] : Members[Definer->second].Contents.Globals)
      if (!Symbol.Defined && !Symbol.Weak)
        Wanted.push_back(Resolve(Name));
  }
}

Error Template::write(
    StringRef Path, const Choice &Chosen,
    function_ref<Expected<ObjectBytes>(const Member &)> Copy) const {
  std::vector<ObjectBytes> Copies;
  for (size_t Index : Chosen)
    if (Error E = Copy(Members[Index]).moveInto(Copies.emplace_back()))
      return E;
  return writeMembers(Path, Copies, /*WithIndex=*/false);
}

} // namespace hive
