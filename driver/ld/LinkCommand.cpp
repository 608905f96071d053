//===- LinkCommand.cpp - The linker's command line ------------------------===//

#include "driver/ld/LinkCommand.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hive {

/// Returns the name of a linker option, which may have one dash or two.
static StringRef optionName(StringRef Arg) {
  if (!Arg.consume_front("--") && !Arg.consume_front("-"))
    return "";
  return Arg.split('=').first;
}

static Error checkSupported(StringRef Arg) {
  StringRef Name = optionName(Arg);
  if (is_contained({"shared", "Bshareable", "pie", "pic-executable"}, Name))
    return createStringError("'" + Arg +
                             "' is not supported on AArch64: programs are "
                             "static and have a fixed address");
  if (Name.starts_with("T") || Name == "script" || Name == "section-start")
    return createStringError("'" + Arg +
                             "' is not supported on AArch64: isolation depends "
                             "on Hive's own layout");
  return Error::success();
}

Expected<LinkCommand> LinkCommand::parse(ArrayRef<std::string> Args) {
  LinkCommand Command;
  for (const std::string &Arg : Args)
    if (is_contained({"r", "relocatable", "version", "help"},
                     optionName(Arg))) {
      Command.NoProgram = Arg;
      return Command;
    }

  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Error E = checkSupported(Arg))
      return E;
    if ((Arg == "-o" || Arg == "--output") && !Args.empty())
      Command.Output = Args.consume_front();
    else if (Arg.consume_front("--output="))
      Command.Output = Arg;
    else if (Arg == "-lc")
      Command.NamesLibc = true;
    else
      Command.Args.emplace_back(Arg);
  }
  return Command;
}

} // namespace hive
