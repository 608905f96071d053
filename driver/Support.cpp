//===- Support.cpp - What the driver's programs share ---------------------===//

#include "driver/Support.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace llvm;

namespace hive {

void printErrors(StringRef Tool, Error E) {
  handleAllErrors(std::move(E), [&](const ErrorInfoBase &Info) {
    WithColor::error(errs(), Tool) << Info.message() << '\n';
  });
}

Expected<Arguments> expandResponseFiles(ArrayRef<char *> Args) {
  BumpPtrAllocator Allocator;
  SmallVector<const char *> Expanded(Args.begin(), Args.end());
  cl::ExpansionContext Context(Allocator, cl::TokenizeGNUCommandLine);
  if (Error E = Context.expandResponseFiles(Expanded))
    return E;
  return Arguments(Expanded.begin(), Expanded.end());
}

static Error writeResponseFile(const Arguments &Args,
                               SmallVectorImpl<char> &Path) {
  if (std::error_code EC = sys::fs::createTemporaryFile("hive", "rsp", Path))
    return createFileError("response file", EC);
  return writeToOutput(StringRef(Path.data(), Path.size()),
                       [&](raw_ostream &OS) {
                         for (StringRef Arg : Args) {
                           sys::printArg(OS, Arg, /*Quote=*/true);
                           OS << '\n';
                         }
                         return Error::success();
                       });
}

Expected<int> runAndWait(StringRef Program, const Arguments &Args,
                         StringRef Out, StringRef Err) {
  SmallVector<StringRef> Argv{Program};
  append_range(Argv, Args);

  std::string ResponseArg;
  FileRemover Remover;
  if (!sys::commandLineFitsWithinSystemLimits(Program, Argv)) {
    SmallString<128> Path;
    if (Error E = writeResponseFile(Args, Path))
      return E;
    Remover.setFile(Path);
    ResponseArg = ("@" + Path).str();
    Argv = {Program, ResponseArg};
  }

  SmallVector<std::optional<StringRef>, 3> Redirects;
  if (!Out.empty())
    Redirects = {std::nullopt, Out, Err};
  std::string Problem;
  int Status =
      sys::ExecuteAndWait(Program, Argv, std::nullopt, Redirects,
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    return createStringError("'" + Program + "' failed: " + Problem);
  return Status;
}

Error replaceProcess(StringRef Program, const Arguments &Args) {
  std::string Path = Program.str();
  std::vector<char *> Argv{Path.data()};
  for (const std::string &Arg : Args)
    Argv.push_back(const_cast<char *>(Arg.c_str()));
  Argv.push_back(nullptr);
  execv(Path.c_str(), Argv.data());
  std::error_code EC = errnoAsErrorCode();
  return createStringError("cannot run '" + Program + "': " + EC.message());
}

} // namespace hive
