//===- Linker.cpp - Links a program and its domains -----------------------===//

#include "driver/ld/Linker.h"
#include "driver/ld/Instances.h"
#include "driver/ld/Integrity.h"
#include "driver/ld/Sandboxes.h"
#include "driver/ld/Script.h"
#include "driver/ld/SymbolChecks.h"
#include "driver/ld/copy/PrivateLibc.h"
#include "format/hive_format.h"

using namespace llvm;

namespace hive {

Expected<std::string> Linker::library(const Twine &Name) const {
  return Link.Hive.require(Machine.name() + "/" + Name);
}

Error Linker::addRuntime(Arguments &Args) const {
  // A member of the private libc holds hundreds of functions.
  Args.insert(Args.end(),
              {"--gc-sections", "-z", "nostart-stop-gc", "--whole-archive"});
  if (Error E = library(Target::TrustedLibrary).moveInto(Args.emplace_back()))
    return E;
  Expected<std::string> Host = library(Machine.hostLibrary(Found.Split));
  if (!Host)
    return Host.takeError();
  if (Error E = Machine.addHostHalf(*Host, Args))
    return E;
  if (Link.Options.Survey) {
    Args.emplace_back("--wrap=__hive_enter");
    for (const std::string &Name : {std::string(Target::SurveyTrustedLibrary),
                                    Machine.surveyHostLibrary(Found.Split)})
      if (Error E = library(Name).moveInto(Args.emplace_back()))
        return E;
  }
  Args.emplace_back("--no-whole-archive");
  // A survey protects nothing, and on AArch64 makes code of its own.
  Args.push_back("--defsym=__hive_defences=__hive_defences_" +
                 (Link.Options.Survey ? "debug" : Link.Options.Kernel));
  return Error::success();
}

Error Linker::addPrivateLibcs(Arguments &Args) const {
  StringMap<PrivateLibc> Templates;
  Args.emplace_back("--whole-archive");
  for (const Domain &D : Found.Split.Domains) {
    Expected<std::string> Path = library(Machine.domainLibrary(D));
    if (!Path)
      return Path.takeError();
    auto [Template, IsNew] = Templates.try_emplace(*Path);
    if (IsNew)
      if (Error E = PrivateLibc::load(*Path).moveInto(Template->second))
        return E;
    if (D.isSandbox())
      if (Error E = checkExits(Found, D, Template->second))
        return E;
    Args.push_back(Link.Work.file("libc" HIVE_DOMAIN_INFIX + D.Name + ".a"));
    if (Error E =
            Template->second.instantiate(D.Name, Found.Program, Args.back()))
      return E;
  }
  Args.emplace_back("--no-whole-archive");
  definePermits(Found, Args);
  return Error::success();
}

Expected<Arguments> Linker::arguments() const {
  // The runtime is first, so that its definitions keep libc's out.
  Arguments Args;
  if (Error E = addHostIntegrity(Link, Machine, Found, Args))
    return E;
  if (!Found.Split.Domains.empty())
    if (Error E = addRuntime(Args))
      return E;
  // With the program's own variables first in each domain, an overflow from
  // the host is reported against one of those.
  append_range(Args, Link.Command.Args);
  if (Error E = addPrivateLibcs(Args))
    return E;
  if (Found.NeedsNativeCode)
    Args.emplace_back("--no-fat-lto-objects");

  std::string Script = Link.Work.file("program.ld");
  if (Error E = writeScript(Link, Machine, Found, Script))
    return E;
  Args.insert(Args.end(), {"--script", Script, "--eh-frame-hdr"});
  return Machine.complete(Found, Args);
}

/// A reference from libc or the runtime can pull in a member of the user's
/// archives that the trial link did not.
Error Linker::checkLateObjects(StringRef Path) const {
  Expected<Inventory> Linked =
      Inventory::readFile(Path, Inventory::Depth::Sections);
  if (!Linked)
    return Linked.takeError();
  Expected<std::vector<Record>> Records = parseRecords(Linked->RecordText);
  if (!Records)
    return Records.takeError();
  Expected<Partition> Final = mergeRecords(*Records, Found.Split.MaskHost);
  if (!Final)
    return Final.takeError();
  for (const Domain &D : Final->Domains)
    if (!Found.Split.find(D.Name))
      return createStringError(
          D.File + " brings in domain '" + D.Name +
          "', but only libc uses it; link its object directly, not from an "
          "archive");
  return checkPlacements(*Records);
}

Error Linker::link(StringRef Path) const {
  if (Error E = checkDomainCount(Found.Split, Machine.labels()))
    return E;
  if (Error E = joinErrors(Machine.checkInstances(Found),
                           checkAssemblyVariables(Found)))
    return E;
  for (const Domain &D : Found.Split.Domains)
    if (D.hasInstances() && Link.Options.Survey)
      return createStringError("-fhive-survey needs ordinary domains, but " +
                               D.whyInstances() +
                               "; survey it without its flags first");
  Expected<Arguments> Args = arguments();
  if (!Args)
    return Args.takeError();
  if (Error E = Machine.produce(Found, std::move(*Args), Path))
    return E;
  return checkLateObjects(Path);
}

} // namespace hive
