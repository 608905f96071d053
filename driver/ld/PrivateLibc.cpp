//===- PrivateLibc.cpp - A copy of libc for each domain -------------------===//
//
// A domain's call to x goes to x.hive.D, which the caller defines weakly as a
// call out. Linking a copy of the private libc's x replaces that definition.
// A linker does not search archives for a name that is already defined, so the
// members are chosen here.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/PrivateLibc.h"
#include "format/Allocators.h"
#include "format/hive_format.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace hive {

static constexpr StringLiteral TemplateSuffix =
    HIVE_DOMAIN_INFIX HIVE_TEMPLATE_DOMAIN;
/// Nothing refers to it. Only AArch64's gates need one.
static constexpr StringLiteral StartSymbol =
    "__hive_start" HIVE_DOMAIN_INFIX HIVE_TEMPLATE_DOMAIN;

static std::string replaceDomain(StringRef Name, StringRef Domain) {
  std::string Result;
  while (Name.contains(TemplateSuffix)) {
    auto [Before, After] = Name.split(TemplateSuffix);
    Result += (Before + HIVE_DOMAIN_INFIX + Domain).str();
    Name = After;
  }
  return Result + Name.str();
}

namespace {
/// Who provides the function that the private libc calls x.hive.__template.
enum class Provider : uint8_t {
  /// The program has no x of its own, or only an allocator for the host.
  Libc,
  /// The program defines x in this domain. As in any static link, libc's own
  /// calls go to that one too.
  Domain,
  /// The program defines x elsewhere, and its calls go there. libc keeps its
  /// own, since it passes private pointers.
  Elsewhere,
};
} // namespace

static Provider findProvider(StringRef Name, StringRef Domain,
                             const Inventory &Program) {
  if (Program.Globals.lookup(replaceDomain(Name, Domain)).isStrongDefinition())
    return Provider::Domain;
  if (Name.consume_back(TemplateSuffix) &&
      !is_contained(AllocatorNames, Name) &&
      Program.Globals.lookup(Name).Defined)
    return Provider::Elsewhere;
  return Provider::Libc;
}

Error PrivateLibc::addMember(const object::Archive::Child &Child) {
  Expected<MemoryBufferRef> Bytes = Child.getMemoryBufferRef();
  if (!Bytes)
    return Bytes.takeError();
  Expected<Inventory> Contents = Inventory::read(*Bytes);
  if (!Contents)
    return Contents.takeError();

  for (const auto &[Name, Symbol] : Contents->Globals) {
    if (!Symbol.Defined)
      continue;
    auto [Entry, IsFirst] = Definers.try_emplace(Name, Members.size());
    if (!IsFirst && !Symbol.Weak &&
        Members[Entry->second].Contents.Globals.lookup(Name).Weak)
      Entry->second = Members.size();
  }
  Members.push_back({*Bytes, std::move(*Contents)});
  return Error::success();
}

Expected<PrivateLibc> PrivateLibc::load(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  PrivateLibc Libc;
  Libc.File = std::move(*File);
  Expected<std::unique_ptr<object::Archive>> Archive =
      object::Archive::create(*Libc.File);
  if (!Archive)
    return createFileError(Path, Archive.takeError());

  Error Damage = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Damage))
    if (Error E = Libc.addMember(Child))
      return createFileError(Path, joinErrors(std::move(E), std::move(Damage)));
  if (Damage)
    return createFileError(Path, std::move(Damage));
  return Libc;
}

SetVector<size_t> PrivateLibc::select(StringRef Domain,
                                      const Inventory &Program) const {
  std::vector<StringRef> Wanted{StartSymbol};
  for (StringRef Name : Definers.keys())
    if (Name.contains(TemplateSuffix) &&
        Program.Globals.contains(replaceDomain(Name, Domain)) &&
        findProvider(Name, Domain, Program) == Provider::Libc)
      Wanted.push_back(Name);

  SetVector<size_t> Chosen;
  while (!Wanted.empty()) {
    auto Definer = Definers.find(Wanted.back());
    Wanted.pop_back();
    if (Definer == Definers.end() || !Chosen.insert(Definer->second))
      continue;
    for (const auto &[Name, Symbol] : Members[Definer->second].Contents.Globals)
      if (!Symbol.Defined && !Symbol.Weak &&
          findProvider(Name, Domain, Program) != Provider::Domain)
        Wanted.push_back(Name);
  }
  return Chosen;
}

PrivateLibc::Call PrivateLibc::classify(StringRef Function, StringRef Domain,
                                        const Inventory &Program) const {
  const std::string Name = (Function + TemplateSuffix).str();
  const auto Definer = Definers.find(Name);
  if (Definer == Definers.end() ||
      findProvider(Name, Domain, Program) != Provider::Libc)
    return Call::NotOurs;
  // These share a member with the rest of musl's stateless part.
  constexpr StringRef UseWrappers[] = {"ctime",   "ctime_r", "dprintf",
                                       "ftw",     "getline", "nftw",
                                       "scandir", "setbuf",  "vdprintf"};
  Function.consume_back("64");
  return Members[Definer->second].Contents.Sections.contains(
             HIVE_STAYS_INSIDE_SECTION) &&
                 !is_contained(UseWrappers, Function)
             ? Call::StaysInside
             : Call::ReachesOut;
}

static void addName(objcopy::NameMatcher &Matcher, StringRef Name) {
  cantFail(Matcher.addMatcher(objcopy::NameOrPattern::create(
      Name, objcopy::MatchStyle::Literal, [](Error E) { return E; })));
}

static Expected<std::unique_ptr<MemoryBuffer>>
renameMember(MemoryBufferRef Bytes, const Inventory &Contents, StringRef Domain,
             const Inventory &Program,
             function_ref<bool(StringRef)> IsDefiner) {
  BumpPtrAllocator Allocator;
  StringSaver Strings(Allocator);
  auto Renamed = [&](StringRef Name) {
    return Strings.save(replaceDomain(Name, Domain));
  };

  objcopy::ConfigManager Config;
  objcopy::CommonConfig &Edits = Config.Common;
  // The record describes the template, and the table of significant addresses
  // would be stale.
  addName(Edits.ToRemove, HIVE_RECORD_SECTION);
  addName(Edits.ToRemove, ".llvm_addrsig");
  for (StringRef Name : Contents.Sections.keys())
    if (Name.contains(TemplateSuffix))
      Edits.SectionsToRename[Name] = {Name, Renamed(Name), std::nullopt};
  for (StringRef Name : Contents.Locals)
    if (Name.contains(TemplateSuffix))
      Edits.SymbolsToRename[Name] = Renamed(Name);
  for (const auto &[Name, Symbol] : Contents.Globals) {
    if (!Name.contains(TemplateSuffix))
      continue;
    Provider Who = findProvider(Name, Domain, Program);
    Edits.SymbolsToRename[Name] =
        Renamed(Who == Provider::Elsewhere ? "libc." + Name.str() : Name.str());
    if (Who == Provider::Domain && Symbol.Defined)
      addName(Edits.SymbolsToWeaken, Name);
    // A weak alias would lose to any call out that is linked before it.
    else if (Symbol.Defined && IsDefiner(Name))
      addName(Edits.SymbolsToGlobalize, Name);
  }

  Expected<std::unique_ptr<object::Binary>> Object =
      object::createBinary(Bytes);
  if (!Object)
    return Object.takeError();
  SmallVector<char, 0> Result;
  raw_svector_ostream OS(Result);
  if (Error E = objcopy::executeObjcopyOnBinary(Config, **Object, OS))
    return E;
  return std::make_unique<SmallVectorMemoryBuffer>(
      std::move(Result), /*RequiresNullTerminator=*/false);
}

Error PrivateLibc::instantiate(StringRef Domain, const Inventory &Program,
                               StringRef Path) const {
  SmallVector<size_t, 0> Chosen = select(Domain, Program).takeVector();
  sort(Chosen);

  std::vector<NewArchiveMember> Copies;
  for (size_t Index : Chosen) {
    const Member &Original = Members[Index];
    NewArchiveMember &Copy = Copies.emplace_back();
    Copy.MemberName = Original.Bytes.getBufferIdentifier();
    auto IsDefiner = [&](StringRef Name) { return Definers.at(Name) == Index; };
    if (Error E = renameMember(Original.Bytes, Original.Contents, Domain,
                               Program, IsDefiner)
                      .moveInto(Copy.Buf))
      return createFileError(Copy.MemberName, std::move(E));
  }
  if (Error E = writeArchive(Path, Copies, SymtabWritingMode::NoSymtab,
                             object::Archive::K_GNU, /*Deterministic=*/true,
                             /*Thin=*/false))
    return createFileError(Path, std::move(E));
  return Error::success();
}

} // namespace hive
