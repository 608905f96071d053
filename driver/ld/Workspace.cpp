//===- Workspace.cpp - Temporary files, and running lld -------------------===//

#include "driver/ld/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace hive {

char LinkFailure::ID;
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

bool Workspace::isMentionedIn(StringRef Text) const {
  return Text.contains(sys::path::filename(Folder));
}

Error Workspace::run(StringRef Linker, const Arguments &Args, StringRef Out,
                     StringRef Err) const {
  if (Verbose) {
    errs() << ' ';
    sys::printArg(errs(), Linker, /*Quote=*/true);
    for (StringRef Arg : Args) {
      errs() << ' ';
      sys::printArg(errs(), Arg, /*Quote=*/false);
    }
    errs() << '\n';
  }
  Expected<int> Status = runAndWait(Linker, Args, Out, Err);
  if (!Status)
    return Status.takeError();
  if (*Status != 0)
    return make_error<ReportedError>();
  return Error::success();
}

Error Workspace::link(const Arguments &Args) const { return run(Lld, Args); }

Error Workspace::linkWith(StringRef Linker, const Arguments &Args) const {
  return run(Linker, Args);
}

static std::string takeContents(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = MemoryBuffer::getFile(Path);
  std::ignore = sys::fs::remove(Path);
  return Text ? (*Text)->getBuffer().str() : "";
}

Expected<std::string> Workspace::linkQuietly(const Arguments &Args) const {
  std::string Out = file("lld.out"), Err = file("lld.err");
  Error Failure = run(Lld, Args, Out, Err);
  std::string Output = takeContents(Out), Messages = takeContents(Err);
  if (!Failure)
    return Output;
  return handleErrors(std::move(Failure), [&](const ReportedError &) {
    return make_error<LinkFailure>(Messages);
  });
}

} // namespace hive
