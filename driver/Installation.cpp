//===- Installation.cpp - Where the toolchain's files are -----------------===//

#include "driver/Installation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace hive {

Installation::Installation(const char *Argv0, StringRef FromProgram) {
  static int Anchor;
  SmallString<256> Path(sys::fs::getMainExecutable(Argv0, &Anchor));
  sys::path::remove_filename(Path);
  sys::path::append(Path, FromProgram);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  Root = Path.str();
}

std::string Installation::path(const Twine &Relative) const {
  return (Root + "/" + Relative).str();
}

Expected<std::string> Installation::require(const Twine &Relative) const {
  std::string Path = path(Relative);
  if (!sys::fs::exists(Path))
    return createStringError("the toolchain is incomplete: '" + Path +
                             "' is missing");
  return Path;
}

Expected<std::string> Installation::findLLVMTool(StringRef Name) {
  if (ErrorOr<std::string> Path =
          sys::findProgramByName(Name, {HIVE_LLVM_TOOLS_DIR}))
    return *Path;
  std::string Versioned = (Name + "-" + Twine(LLVM_VERSION_MAJOR)).str();
  if (ErrorOr<std::string> Path = sys::findProgramByName(Versioned))
    return *Path;
  return createStringError("cannot find '" + Name +
                           "' in " HIVE_LLVM_TOOLS_DIR ", or '" + Versioned +
                           "' in PATH");
}

} // namespace hive
