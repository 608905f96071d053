//===- hive-ld.cpp - The linker that hive-cc gives Clang ------------------===//
//
// Takes lld's command line, and surveys the files that it links. If they need
// nothing of Hive's, the command goes to an ordinary linker as it is.
// Otherwise the program gets its name only once the scanner has accepted it, so
// no failure leaves an unchecked one behind.
//
//===----------------------------------------------------------------------===//

#include "binscan/Scanner.h"
#include "driver/ld/Dependencies.h"
#include "driver/ld/Integrity.h"
#include "driver/ld/Linker.h"
#include "driver/ld/copy/Assembly.h"
#include "driver/ld/copy/Inputs.h"
#include "format/Libraries.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace hive;

static Error scan(const Job &Link, StringRef Candidate, StringRef Output) {
  ScanOptions Options;
  Options.AllowSurvey = Link.Options.Survey;
  Expected<ScanResult> Result = scanFile(Candidate, Options);
  if (!Result)
    return createFileError(Output, Result.takeError());
  if (Result->accepted())
    return Error::success();
  Result->printFindings(errs(), Output);
  return make_error<ReportedError>();
}

static Error linkAndScan(const Job &Link, const Target &Machine,
                         const Survey &Found) {
  StringRef Output = Link.Command.Output;
  // A device such as /dev/null must be written to, not replaced.
  sys::fs::file_status Status;
  bool IsDevice = !sys::fs::status(Output, Status) && sys::fs::is_other(Status);
  SmallString<128> Candidate;
  if (IsDevice) {
    Candidate = Link.Work.file("program");
  } else {
    if (std::error_code EC =
            sys::fs::createUniqueFile(Output + ".tmp%%%%%%", Candidate))
      return createFileError(Output, EC);
    sys::RemoveFileOnSignal(Candidate);
  }
  FileRemover Remover(Candidate);

  if (Error E = Linker(Link, Machine, Found).link(Candidate))
    return E;
  if (Error E = scan(Link, Candidate, Output))
    return joinErrors(std::move(E), Machine.explainRejection(Found));
  if (std::error_code EC = IsDevice ? sys::fs::copy_file(Candidate, Output)
                                    : sys::fs::rename(Candidate, Output))
    return createFileError(Output, EC);
  return IsDevice ? Error::success()
                  : correctDependencies(Link, Candidate.substr(Output.size()));
}

/// Hands \p Args to the linker that the user chose.
static Error linkPlainly(const Job &Link, const Arguments &Args) {
  StringRef Name = Link.Options.OtherLinker;
  if (Name.empty())
    return Link.Work.link(Args);
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (!Path)
    return createStringError("cannot find the linker '" + Name + "'");
  return Link.Work.linkWith(*Path, Args);
}

static Error checkCommand(const Job &Link, const Target &Machine) {
  StringRef Layout =
      Link.Command.find({"T*", "script", "section-start", "oformat"});
  if (!Layout.empty())
    return createStringError(
        "'" + Layout +
        "' is not supported: isolation depends on Hive's own layout");
  if (!Link.Options.OtherLinker.empty())
    return createStringError(
        "the linker '" + Link.Options.OtherLinker +
        "' is not supported: only lld can lay this program out; remove "
        "-fuse-ld or --ld-path");
  return Machine.checkCommand();
}

static Error link(const Job &Link, Arguments Args) {
  const LinkCommand &Command = Link.Command;
  if (StringRef Query = Command.find({"version", "help"}); !Query.empty()) {
    // Had it been another option's value, this would write a program.
    Args.insert(Args.begin(), Query.str());
    return linkPlainly(Link, Args);
  }

  std::unique_ptr<Target> Machine = Target::create(Link);
  bool Relocatable = Command.has({"r", "relocatable"});
  bool MayBePlain = !Machine->linksEveryProgram();
  if (!MayBePlain && !Relocatable)
    if (Error E = checkCommand(Link, *Machine))
      return E;
  Survey Found;
  if (Error E = Found.readRecords(
          Link.Work, Relocatable ? Command.Args : Machine->trialArguments())) {
    if (!E.isA<LinkFailure>() || !MayBePlain ||
        Link.Options.OtherLinker.empty())
      return E;
    // The other linker may know options that lld does not. It cannot link a
    // domain, whose party number it leaves undefined.
    if (Error Other = linkPlainly(Link, Args))
      return joinErrors(std::move(Other), std::move(E));
    consumeError(std::move(E));
    return Error::success();
  }

  if (Relocatable) {
    if (Error E = checkNoAssembly(Found))
      return E;
    Args.insert(Args.begin(), "--relocatable");
    if (Found.NeedsNativeCode)
      Args.emplace_back("--no-fat-lto-objects");
    return MayBePlain && !Found.mentionsDomains() ? linkPlainly(Link, Args)
                                                  : Link.Work.link(Args);
  }
  if (Error E = placeInputs(Link, *Machine, Found))
    return E;
  if (Error E = Found.partition(Link.Options.MaskHost))
    return E;
  if (Link.Options.Domain != LibraryDomain)
    warnOfEmptyDomains(Found.Split, Found.Records, Link.Options.Domain);
  if (MayBePlain && Found.Split.Domains.empty()) {
    if (Error E = addHostIntegrity(Link, *Machine, Found, Args))
      return E;
    return linkPlainly(Link, Args);
  }
  if (MayBePlain)
    if (Error E = checkCommand(Link, *Machine))
      return E;
  return linkAndScan(Link, *Machine, Found);
}

static Error run(ArrayRef<char *> Argv) {
  Expected<Arguments> Args = expandResponseFiles(Argv.drop_front());
  if (!Args)
    return Args.takeError();
  Expected<std::string> Lld = Installation::findLLVMTool("ld.lld");
  if (!Lld)
    return Lld.takeError();

  LinkOptions Options = LinkOptions::fromEnvironment();
  Workspace Work(*Lld, Options.Verbose);
  if (Error E = Work.create())
    return E;
  Installation Hive(Argv.front(), ".");
  LinkCommand Command = LinkCommand::parse(*Args);
  return link({Hive, Work, Command, Options}, *Args);
}

int main(int Argc, char **Argv) {
  Error Failure = run(ArrayRef(Argv, Argc));
  if (!Failure)
    return 0;
  printErrors("hive-ld", handleErrors(
                             std::move(Failure), [](const ReportedError &) {},
                             [](const LinkFailure &Lld) { Lld.log(errs()); }));
  return 1;
}
