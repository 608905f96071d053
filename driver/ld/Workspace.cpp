//===- Workspace.cpp - Temporary files, and running lld -------------------===//

#include "driver/ld/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace hive {

char ReportedError::ID;

Workspace::~Workspace() {
  if (!Folder.empty())
    std::ignore = sys::fs::remove_directories(Folder);
}

Error Workspace::create() {
  SmallString<128> Path;
  if (std::error_code EC = sys::fs::createUniqueDirectory("hive-ld", Path))
    return createStringError("cannot create a temporary folder: " +
                             EC.message());
  Folder = Path;
  return Error::success();
}

std::string Workspace::file(const Twine &Name) const {
  std::string Path = (Folder + "/" + Name).str();
  sys::RemoveFileOnSignal(Path);
  return Path;
}

Error Workspace::run(const Arguments &Args, StringRef Log) const {
  if (Verbose) {
    errs() << ' ';
    sys::printArg(errs(), Lld, /*Quote=*/true);
    for (StringRef Arg : Args) {
      errs() << ' ';
      sys::printArg(errs(), Arg, /*Quote=*/false);
    }
    errs() << '\n';
  }
  Expected<int> Status = runAndWait(Lld, Args, Log);
  if (!Status)
    return Status.takeError();
  if (*Status != 0)
    return make_error<ReportedError>();
  return Error::success();
}

Error Workspace::link(const Arguments &Args) const { return run(Args, ""); }

Expected<std::string> Workspace::linkQuietly(const Arguments &Args) const {
  std::string Log = file("lld.log");
  Error Failure = run(Args, Log);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = MemoryBuffer::getFile(Log);
  std::string Messages = Text ? (*Text)->getBuffer().str() : "";
  std::ignore = sys::fs::remove(Log);
  if (!Failure)
    return Messages;
  errs() << Messages;
  return Failure;
}

} // namespace hive
