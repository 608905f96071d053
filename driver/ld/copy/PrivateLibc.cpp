//===- PrivateLibc.cpp - A copy of libc for each domain -------------------===//
//
// A domain's call to x goes to x.hive.D, which the caller defines weakly as a
// call out. Linking a copy of the private libc's x replaces that definition.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/copy/PrivateLibc.h"
#include "driver/ld/copy/ObjectEditor.h"
#include "format/Allocators.h"
#include "format/hive_format.h"

using namespace llvm;

namespace hive {

static constexpr StringLiteral TemplateSuffix =
    HIVE_DOMAIN_INFIX HIVE_TEMPLATE_DOMAIN;
/// Nothing refers to it. Only AArch64's gates need one.
static constexpr StringLiteral StartSymbol =
    "__hive_start" HIVE_DOMAIN_INFIX HIVE_TEMPLATE_DOMAIN;

static std::string inDomain(StringRef Name, StringRef Domain) {
  return replaceDomain(Name, HIVE_TEMPLATE_DOMAIN, Domain);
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
  if (Program.Globals.lookup(inDomain(Name, Domain)).isStrongDefinition())
    return Provider::Domain;
  if (Name.consume_back(TemplateSuffix) &&
      !is_contained(AllocatorNames, Name) &&
      Program.Globals.lookup(Name).Defined)
    return Provider::Elsewhere;
  return Provider::Libc;
}

Expected<PrivateLibc> PrivateLibc::load(StringRef Path) {
  PrivateLibc Libc;
  if (Error E = Libc.Archive.add(Path))
    return E;
  return Libc;
}

PrivateLibc::Call PrivateLibc::classify(StringRef Function, StringRef Domain,
                                        const Inventory &Program) const {
  const std::string Name = (Function + TemplateSuffix).str();
  const Template::Member *Definer = Archive.findDefiner(Name);
  if (!Definer || findProvider(Name, Domain, Program) != Provider::Libc)
    return Call::NotOurs;
  // These share a member with the rest of musl's stateless part.
  constexpr StringRef UseWrappers[] = {"ctime",   "ctime_r", "dprintf",
                                       "ftw",     "getline", "nftw",
                                       "scandir", "setbuf",  "vdprintf"};
  Function.consume_back("64");
  return Definer->Contents.Sections.contains(HIVE_STAYS_INSIDE_SECTION) &&
                 !is_contained(UseWrappers, Function)
             ? Call::StaysInside
             : Call::ReachesOut;
}

Expected<ObjectBytes> PrivateLibc::copy(const Template::Member &Original,
                                        StringRef Domain,
                                        const Inventory &Program) const {
  ObjectEditor Edits(*Original.Bytes, Original.Contents);
  // The record describes the template.
  Edits.removeSection(HIVE_RECORD_SECTION);
  Edits.moveDomain(HIVE_TEMPLATE_DOMAIN, Domain);
  for (const auto &[Name, Symbol] : Original.Contents.Globals) {
    if (!Name.contains(TemplateSuffix))
      continue;
    Provider Who = findProvider(Name, Domain, Program);
    Edits.renameSymbol(Name, (Who == Provider::Elsewhere ? "libc." : "") +
                                 inDomain(Name, Domain));
    if (Who == Provider::Domain && Symbol.Defined)
      Edits.makeWeak(Name);
    // A weak alias would lose to any call out that is linked before it.
    else if (Symbol.Defined && Archive.findDefiner(Name) == &Original)
      Edits.makeStrong(Name);
  }
  return Edits.finish();
}

Error PrivateLibc::instantiate(StringRef Domain, const Inventory &Program,
                               StringRef Path) const {
  std::vector<StringRef> Wanted{StartSymbol};
  for (StringRef Name : Archive.names())
    if (Name.contains(TemplateSuffix) &&
        Program.Globals.contains(inDomain(Name, Domain)) &&
        findProvider(Name, Domain, Program) == Provider::Libc)
      Wanted.push_back(Name);

  Template::Choice Chosen;
  Archive.choose(std::move(Wanted), Chosen, [&](StringRef Name) {
    return findProvider(Name, Domain, Program) == Provider::Domain ? "" : Name;
  });
  return Archive.write(Path, Chosen, [&](const Template::Member &Original) {
    return copy(Original, Domain, Program);
  });
}

} // namespace hive
