//===- Linker.cpp - Links a program and its domains -----------------------===//
//
// The layout depends on the domains, and those depend on which archive members
// are used. So lld runs twice: a trial link of the user's inputs alone, which
// is relocatable and may leave anything undefined, and then the real one.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/Linker.h"
#include "driver/DomainName.h"
#include "driver/ld/PrivateLibc.h"
#include "driver/ld/Script.h"
#include "driver/ld/SymbolChecks.h"
#include "format/hive_format.h"
#include <map>

using namespace llvm;

namespace hive {

static constexpr StringLiteral TrustedArchive = "aarch64/libhive-trusted.a";

/// Sends calls of NAME to each __wrap_NAME that \p Path defines.
static Error addWraps(StringRef Path, Arguments &Args) {
  auto Binary = object::createBinary(Path);
  if (!Binary)
    return createFileError(Path, Binary.takeError());
  for (const auto &Symbol :
       cast<object::Archive>(Binary->getBinary())->symbols())
    if (StringRef Name = Symbol.getName(); Name.consume_front("__wrap_"))
      Args.push_back(("--wrap=" + Name).str());
  return Error::success();
}

Arguments Linker::trialArguments(StringRef Output) const {
  Arguments Args{"-static"};
  if (Options.StartFiles)
    Args.emplace_back("--undefined=main");
  append_range(Args, Command.Args);
  // Duplicates are left to the real link, so that a conflict between domains
  // gets the better message. The rest undoes options meant for a program.
  Args.insert(Args.end(),
              {"--relocatable", "--allow-multiple-definition",
               "--no-gc-sections", "--icf=none", "--no-gdb-index",
               "--no-debug-names", "--no-export-dynamic", "--no-fatal-warnings",
               "--compress-debug-sections=none", "-o", Output.str()});
  return Args;
}

std::string Linker::findDefiner(StringRef Name) const {
  Arguments Args = trialArguments(Work.file("trace.o"));
  Args.push_back(("--trace-symbol=" + Name).str());
  std::string Trace = expectedToOptional(Work.linkQuietly(Args)).value_or("");
  // lld reports each definition that replaces the one before.
  StringRef Definer = "an object";
  for (StringRef Line : split(Trace, '\n'))
    if (Line.consume_back((": definition of " + Name).str()) ||
        Line.consume_back((": common definition of " + Name).str()))
      Definer = Line;
  return Definer.str();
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

static Error checkRecords(const Inventory &Linked, bool MaskHost,
                          std::vector<Record> &Records, Partition &Split) {
  if (Error E = parseRecords(Linked.RecordText).moveInto(Records))
    return E;
  Error Errors = mergeRecords(Records, MaskHost).moveInto(Split);
  return joinErrors(std::move(Errors), checkPlacements(Records));
}

Error Linker::survey() {
  std::string Trial = Work.file("trial.o");
  if (Error E = Work.linkQuietly(trialArguments(Trial)).takeError())
    return E;
  if (Error E = Inventory::readFile(Trial).moveInto(Program))
    return E;

  std::vector<Record> Records;
  if (Error E = checkRecords(Program, Options.MaskHost, Records, Split))
    return E;
  Error Errors = checkForeignDefinitions(
      Records, Program, [&](StringRef Name) { return findDefiner(Name); });
  return joinErrors(std::move(Errors),
                    checkSectionsHaveDomains(Program, Split));
}

StringRef Linker::libraryFolder() const {
  return Split.MaskHost ? "aarch64/sysroot/lib-masked" : "aarch64/sysroot/lib";
}

Error Linker::addFile(const Twine &Name, Arguments &Args) const {
  return Hive.require(Name).moveInto(Args.emplace_back());
}

Error Linker::addSysrootFiles(ArrayRef<StringRef> Names,
                              Arguments &Args) const {
  for (StringRef Name : Names)
    if (Error E = addFile(libraryFolder() + "/" + Name, Args))
      return E;
  return Error::success();
}

Error Linker::addPrivateLibcs(Arguments &Args) const {
  std::map<MaskScheme, PrivateLibc> Templates;
  for (const Domain &D : Split.Domains) {
    auto [Template, IsNew] = Templates.try_emplace(D.Masks);
    if (IsNew) {
      Expected<std::string> Path =
          Hive.require("aarch64/libhive-domain-" + schemeName(D.Masks) + ".a");
      if (!Path)
        return Path.takeError();
      if (Error E = PrivateLibc::load(*Path).moveInto(Template->second))
        return E;
    }
    Args.push_back(Work.file("libc" HIVE_DOMAIN_INFIX + D.Name + ".a"));
    if (Error E = Template->second.instantiate(D.Name, Program, Args.back()))
      return E;
  }
  return Error::success();
}

Error Linker::addRuntime(Arguments &Args) const {
  // A member of the private libc holds hundreds of functions.
  Args.insert(Args.end(),
              {"--gc-sections", "-z", "nostart-stop-gc", "--whole-archive"});
  if (Error E = addFile(TrustedArchive, Args))
    return E;
  if (Error E = addFile(Split.MaskHost ? "aarch64/libhive-host-masked.a"
                                       : "aarch64/libhive-host.a",
                        Args))
    return E;
  std::string Host = Args.back();
  Args.emplace_back("--no-whole-archive");
  return addWraps(Host, Args);
}

Error Linker::addInputs(Arguments &Args) const {
  if (Split.MaskHost)
    Args.push_back("-L" + Hive.path(libraryFolder()));
  if (Options.StartFiles)
    if (Error E = addSysrootFiles({"crt1.o", "crti.o", "crtbegin.o"}, Args))
      return E;
  if (!Split.Domains.empty())
    if (Error E = addRuntime(Args))
      return E;

  // With the program's own variables first in each domain, an overflow from
  // the host is reported against one of those.
  append_range(Args, Command.Args);
  Args.emplace_back("--whole-archive");
  if (Error E = addPrivateLibcs(Args))
    return E;
  Args.emplace_back("--no-whole-archive");

  SmallVector<StringRef> Last;
  if (Options.Libc || Command.NamesLibc)
    Last.push_back("libc.a");
  if (Options.Builtins)
    Last.push_back("libclang_rt.builtins.a");
  if (Options.StartFiles)
    Last.append({"crtend.o", "crtn.o"});
  return addSysrootFiles(Last, Args);
}

Error Linker::addLayout(Arguments &Args) const {
  Expected<std::string> Template =
      Hive.require("linker-scripts/program.ld.mustache");
  if (!Template)
    return Template.takeError();
  std::string Script = Work.file("program.ld");
  Args.insert(Args.end(),
              {"--script", Script, "--no-dynamic-linker", "--eh-frame-hdr",
               "-z", "norelro",
               // The other kind of veneer has an address amid the code.
               "--pic-veneer"});
  return writeScript(*Template, Split, Program, Hive.path(TrustedArchive),
                     Script);
}

/// A reference from libc or the runtime can pull in a member of the user's
/// archives that the trial link did not.
Error Linker::checkLateObjects(StringRef Path) const {
  Expected<Inventory> Linked = Inventory::readFile(Path);
  if (!Linked)
    return Linked.takeError();
  std::vector<Record> Records;
  Partition Final;
  if (Error E = checkRecords(*Linked, Split.MaskHost, Records, Final))
    return E;
  for (const Domain &D : Final.Domains)
    if (!Split.find(D.Name))
      return createStringError(
          D.File + " brings in domain '" + D.Name +
          "', but only libc uses it; link its object directly, not from an "
          "archive");
  return Error::success();
}

Error Linker::link(StringRef Path) {
  if (Error E = survey())
    return E;
  Arguments Args{"-static"};
  if (Error E = addInputs(Args))
    return E;
  if (Error E = addLayout(Args))
    return E;
  Args.insert(Args.end(), {"-o", Path.str()});
  if (Error E = Work.link(Args))
    return E;
  return checkLateObjects(Path);
}

} // namespace hive
