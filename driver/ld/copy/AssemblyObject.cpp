//===- AssemblyObject.cpp - Gives assembly a domain's form ----------------===//
//
// The result is what the compiler would have made of C: code and variables in
// the domain's sections, constants left public, f.hive.D beside each function f
// and in each call to another file, and a record.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/copy/AssemblyObject.h"
#include "driver/ld/copy/ObjectEditor.h"
#include "format/Libraries.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hive {

using File = object::ELF64LEFile;

namespace {
class Mover {
public:
  Mover(const SurveyedObject &Object, const Domain &Owner, const File &ELF)
      : Contents(Object.Contents), Owner(Owner), ELF(ELF),
        Name(sys::path::filename(Object.File->Name)),
        Edits(*Object.File->Bytes, Contents) {}

  Expected<ObjectBytes> run(const StringSet<> &PlacedNames);

private:
  std::string own(const Twine &Stem) const {
    return (Stem + HIVE_DOMAIN_INFIX + Owner.Name).str();
  }
  std::string section(StringRef Kind) const { return own(Kind) + ".assembly"; }
  std::string commonSection() const { return own(".data") + ".common"; }

  Error refuse(const Twine &What, const Twine &Advice) const;
  Error refuseVariables(const Twine &Which) const;
  Error placeSection(const File::Elf_Shdr &Section);
  Error placeCommons(const StringSet<> &PlacedNames);
  Error findCallees(const File::Elf_Shdr &Relocations);
  json::Value bindSymbols();
  void settle(WritableMemoryBuffer &Copy) const;

  const Inventory &Contents;
  const Domain &Owner;
  const File &ELF;
  const StringRef Name;
  ObjectEditor Edits;

  /// Of the symbol table.
  const File::Elf_Shdr *Table = nullptr;
  StringRef Strings;

  StringSet<> Callees;
  /// The offsets of the common symbols that get room here.
  StringMap<uint64_t> Commons;
  Align CommonAlign;
};
} // namespace

/// Inventory has read these already.
static const File::Elf_Shdr *findSymbolTable(const File &ELF) {
  return find_if(cantFail(ELF.sections()), [](const File::Elf_Shdr &Section) {
    return Section.sh_type == ELF::SHT_SYMTAB;
  });
}

Error Mover::refuse(const Twine &What, const Twine &Advice) const {
  return createStringError("the assembly in " + Name +
                           " cannot be in domain '" + Owner.Name +
                           "'\n>>> it has " + What + "\n>>> " + Advice);
}

Error Mover::refuseVariables(const Twine &Which) const {
  return refuse(Which + ", and " + Owner.whyInstances(),
                "assembly cannot find an instance's variables: pass it their "
                "addresses, or have C use a .comm symbol as HIVE_HOST");
}

Error Mover::placeSection(const File::Elf_Shdr &Section) {
  const StringRef Old = cantFail(ELF.getSectionName(Section));
  if (Section.sh_type == ELF::SHT_CREL)
    return refuse("compact relocations", "assemble it without --crel");
  if (!(Section.sh_flags & ELF::SHF_ALLOC))
    return Error::success();
  if (is_contained({"init", "fini", "ctors", "dtors", "preinit_array",
                    "init_array", "fini_array"},
                   Old.drop_front().split('.').first))
    return refuse("a section " + Old + ", which the host would run",
                  "do that work in an entry, and drop the section with "
                  "'llvm-objcopy --remove-section=" +
                      Old + "'");
  if (Section.sh_flags & ELF::SHF_TLS)
    return refuse("thread-local variables, in " + Old, "define them in C");

  if (Section.sh_flags & ELF::SHF_EXECINSTR) {
    Edits.renameSection(Old, section(".text"));
  } else if (isVariableSection(Old, Section.sh_flags)) {
    if (Owner.hasInstances() && Section.sh_size != 0)
      return refuseVariables("variables in " + Old);
    Edits.renameSection(
        Old, section(Section.sh_type == ELF::SHT_NOBITS ? ".bss" : ".data"));
  }
  return Error::success();
}

/// lld would put them among the host's variables.
Error Mover::placeCommons(const StringSet<> &PlacedNames) {
  constexpr uint64_t MaxSize = 1 << 28;
  uint64_t Size = 0;
  for (const File::Elf_Sym &Symbol : cantFail(ELF.symbols(Table))) {
    const StringRef Common = cantFail(Symbol.getName(Strings));
    if (!Symbol.isCommon() || PlacedNames.contains(Common))
      continue;
    if (Owner.hasInstances())
      return refuseVariables("the variable '" + Common + "'");
    // A common symbol's value is its alignment.
    if (Symbol.st_size > MaxSize || Symbol.st_value > MaxSize || Size > MaxSize)
      return refuse("too large a .comm symbol, '" + Common + "'",
                    "define it in .bss");
    const Align A(PowerOf2Ceil(std::max<uint64_t>(Symbol.st_value, 1)));
    CommonAlign = std::max(CommonAlign, A);
    Commons[Common] = alignTo(Size, A);
    Size = alignTo(Size, A) + Symbol.st_size;
  }
  if (!Commons.empty())
    Edits.setSection(commonSection(), std::string(Size, '\0'));
  return Error::success();
}

static bool isBranch(const File &ELF, uint32_t Relocation) {
  if (ELF.getHeader().e_machine == ELF::EM_X86_64)
    return is_contained({ELF::R_X86_64_PLT32, ELF::R_X86_64_GOTPCRELX},
                        Relocation);
  return is_contained({ELF::R_AARCH64_CALL26, ELF::R_AARCH64_JUMP26},
                      Relocation);
}

Error Mover::findCallees(const File::Elf_Shdr &Relocations) {
  Expected<File::Elf_Rela_Range> All = ELF.relas(Relocations);
  if (!All)
    return All.takeError();
  for (const File::Elf_Rela &Relocation : *All) {
    Expected<const File::Elf_Sym *> Symbol =
        ELF.getRelocationSymbol(Relocation, Table);
    if (!Symbol)
      return Symbol.takeError();
    if (*Symbol && (*Symbol)->isUndefined() &&
        isBranch(ELF, Relocation.getType(/*isMips64EL=*/false)))
      Callees.insert(cantFail((*Symbol)->getName(Strings)));
  }
  return Error::success();
}

/// Returns the object's record.
json::Value Mover::bindSymbols() {
  json::Array Symbols, Uses, Exits;
  for (const auto &[Key, Symbol] : Contents.Globals) {
    const std::string Plain = json::fixUTF8(Key);
    const bool IsCode = Contents.isCode(Symbol);
    if (IsCode || Commons.contains(Key) ||
        isVariableSection(Symbol.Section,
                          Contents.Sections.lookup(Symbol.Section)))
      Symbols.push_back(json::Object{{"name", Plain},
                                     {"role", IsCode ? "fun" : "var"},
                                     {"domain", Owner.Name},
                                     {"defined", true},
                                     {"weak", Symbol.Weak || Symbol.Common}});
    else if (!Symbol.Defined || Symbol.Common)
      Uses.push_back(json::Object{{"name", Plain}, {"from", Owner.Name}});

    if (Key.contains(HIVE_DOMAIN_INFIX))
      continue;
    if (IsCode && !Symbol.Weak)
      Edits.addFunction(own(Key));
    // The host's function of that name would run with the domain's rights.
    if (Callees.contains(Key)) {
      Edits.renameSymbol(Key, own(Key));
      Exits.push_back(json::Object{
          {"name", Plain}, {"from", Owner.Name}, {"called", true}});
    }
  }
  return json::Object{
      {"version", HIVE_FORMAT_VERSION},
      {"file", json::fixUTF8(Name)},
      {"assembly", true},
      {"masks", schemeName(Owner.Masks)},
      {"host_code", "none"},
      {"domains",
       json::Array{json::Object{{"name", Owner.Name}, {"flags", Owner.Flags}}}},
      {"symbols", std::move(Symbols)},
      // It has no marks, but C lists those of its functions that pointers call.
      {"typed_calls", true},
      {"taken", json::Array(Uses)},
      {"uses", std::move(Uses)},
      {"exits", std::move(Exits)}};
}

/// Does what objcopy cannot: makes aliases, and defines common symbols.
void Mover::settle(WritableMemoryBuffer &Copy) const {
  const File New =
      cantFail(File::create({Copy.getBufferStart(), Copy.getBufferSize()}));
  auto Edit = [](const auto &Part) -> auto & {
    return const_cast<std::decay_t<decltype(Part)> &>(Part);
  };
  uint16_t CommonIndex = 0;
  for (const auto &[Index, Section] : enumerate(cantFail(New.sections())))
    if (cantFail(New.getSectionName(Section)) == commonSection()) {
      CommonIndex = Index;
      Edit(Section).sh_flags = ELF::SHF_ALLOC | ELF::SHF_WRITE;
      Edit(Section).sh_addralign = CommonAlign.value();
    }

  const File::Elf_Shdr *NewTable = findSymbolTable(New);
  const StringRef Names = cantFail(New.getStringTableForSymtab(*NewTable));
  StringMap<File::Elf_Sym *> Globals;
  for (const File::Elf_Sym &Symbol : cantFail(New.symbols(NewTable)))
    if (Symbol.isExternal())
      Globals[cantFail(Symbol.getName(Names))] = &Edit(Symbol);
  for (const auto &[Key, Symbol] : Globals) {
    if (File::Elf_Sym *Alias = Globals.lookup(own(Key));
        Alias && Alias->isAbsolute()) {
      Alias->st_shndx = Symbol->st_shndx;
      Alias->st_value = Symbol->st_value;
      Alias->st_size = Symbol->st_size;
    }
    if (Commons.contains(Key)) {
      // Several files may define it.
      Symbol->setBindingAndType(ELF::STB_WEAK, ELF::STT_OBJECT);
      Symbol->st_shndx = CommonIndex;
      Symbol->st_value = Commons.at(Key);
    }
  }
}

Expected<ObjectBytes> Mover::run(const StringSet<> &PlacedNames) {
  Table = findSymbolTable(ELF);
  Strings = cantFail(ELF.getStringTableForSymtab(*Table));
  for (const File::Elf_Shdr &Section : cantFail(ELF.sections()))
    if (Error E = Section.sh_type == ELF::SHT_RELA ? findCallees(Section)
                                                   : placeSection(Section))
      return E;
  if (Error E = placeCommons(PlacedNames))
    return E;
  Edits.removeSymbol((AssemblyMark + Owner.Name).str());
  Edits.setSection(HIVE_RECORD_SECTION, formatv("{0}\n", bindSymbols()).str());
  // Without one, hive-scan's report would take the program for incomplete.
  const json::Value Summary = json::Object{{"version", HIVE_FORMAT_VERSION}};
  Edits.setSection(HIVE_SUMMARY_SECTION, formatv("{0}\n", Summary).str());

  Expected<std::unique_ptr<WritableMemoryBuffer>> Copy = Edits.finish();
  if (Copy)
    settle(**Copy);
  return Copy;
}

Expected<ObjectBytes> moveIntoDomain(const SurveyedObject &Object,
                                     const Domain &Owner,
                                     const StringSet<> &PlacedNames) {
  const File ELF = cantFail(File::create(Object.File->Bytes->getBuffer()));
  return Mover(Object, Owner, ELF).run(PlacedNames);
}

} // namespace hive
