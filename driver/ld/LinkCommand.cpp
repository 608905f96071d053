//===- LinkCommand.cpp - The linker's command line ------------------------===//

#include "driver/ld/LinkCommand.h"

using namespace llvm;

namespace hive {

/// Returns the name of a linker option, which may have one dash or two.
static StringRef optionName(StringRef Arg) {
  if (!Arg.consume_front("--") && !Arg.consume_front("-"))
    return "";
  return Arg.split('=').first;
}

StringRef LinkCommand::find(ArrayRef<StringRef> Names) const {
  for (StringRef Arg : Args)
    for (StringRef Name : Names)
      if (Name.consume_back("*") ? optionName(Arg).starts_with(Name)
                                 : optionName(Arg) == Name)
        return Arg;
  return "";
}

LinkCommand LinkCommand::parse(ArrayRef<std::string> Args) {
  LinkCommand Command;
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Arg == "-m" && !Args.empty())
      Command.Emulation = Args.front();
    if (auto [Name, Value] = Arg.split('=');
        optionName(Name) == "dependency-file")
      Command.DependencyFile =
          Name == Arg && !Args.empty() ? StringRef(Args.front()) : Value;
    if ((Arg == "-o" || Arg == "--output") && !Args.empty())
      Command.Output = Args.consume_front();
    else if (Arg.consume_front("--output="))
      Command.Output = Arg;
    else
      Command.Args.emplace_back(Arg);
  }
  return Command;
}

} // namespace hive
