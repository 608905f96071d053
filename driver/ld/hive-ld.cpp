//===- hive-ld.cpp - The linker that hive-cc gives Clang ------------------===//
//
// Takes lld's command line. A program gets its name only once the scanner has
// accepted it, so no failure leaves an unchecked one behind.
//
//===----------------------------------------------------------------------===//

#include "binscan/Scanner.h"
#include "driver/ld/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace hive;

static Error scan(StringRef Candidate, StringRef Output) {
  Expected<ScanResult> Result = scanFile(Candidate);
  if (!Result)
    return createFileError(Output, Result.takeError());
  if (Result->accepted())
    return Error::success();
  Result->printFindings(errs(), Output);
  return make_error<ReportedError>();
}

static Error linkAndScan(Linker &Link, const Workspace &Work,
                         StringRef Output) {
  // A device such as /dev/null must be written to, not replaced.
  sys::fs::file_status Status;
  bool IsDevice = !sys::fs::status(Output, Status) && sys::fs::is_other(Status);
  SmallString<128> Candidate;
  if (IsDevice) {
    Candidate = Work.file("program");
  } else {
    if (std::error_code EC =
            sys::fs::createUniqueFile(Output + ".tmp%%%%%%", Candidate))
      return createFileError(Output, EC);
    sys::RemoveFileOnSignal(Candidate);
  }
  FileRemover Remover(Candidate);

  if (Error E = Link.link(Candidate))
    return E;
  if (Error E = scan(Candidate, Output))
    return E;
  if (std::error_code EC = IsDevice ? sys::fs::copy_file(Candidate, Output)
                                    : sys::fs::rename(Candidate, Output))
    return createFileError(Output, EC);
  return Error::success();
}

static Error run(ArrayRef<char *> Argv) {
  Expected<Arguments> Args = expandResponseFiles(Argv.drop_front());
  if (!Args)
    return Args.takeError();
  Expected<LinkCommand> Command = LinkCommand::parse(*Args);
  if (!Command)
    return Command.takeError();
  Expected<std::string> Lld = Installation::findLLVMTool("ld.lld");
  if (!Lld)
    return Lld.takeError();

  LinkOptions Options = LinkOptions::fromEnvironment();
  Workspace Work(*Lld, Options.Verbose);
  if (Command->NoProgram) {
    // Had it been another option's value, lld would write an unscanned program.
    Args->insert(Args->begin(), *Command->NoProgram);
    return Work.link(*Args);
  }
  if (Error E = Work.create())
    return E;
  Installation Hive(Argv.front(), ".");
  Linker Link(Hive, Work, *Command, Options);
  return linkAndScan(Link, Work, Command->Output);
}

int main(int Argc, char **Argv) {
  Error Failure = run(ArrayRef(Argv, Argc));
  if (!Failure)
    return 0;
  printErrors("hive-ld",
              handleErrors(std::move(Failure), [](const ReportedError &) {}));
  return 1;
}
