//===- HostHalf.cpp - Puts the runtime in front of libc -------------------===//

#include "driver/ld/HostHalf.h"
#include "format/Libraries.h"

using namespace llvm;

namespace hive {

static constexpr StringLiteral RuntimePrefix = "__hive_";

static bool isInternal(StringRef Name) {
  return Name.starts_with(RuntimePrefix) || Name.contains(HIVE_DOMAIN_INFIX) ||
         Name.contains(HIVE_DOOR_SUFFIX);
}

Expected<HostHalf> HostHalf::load(StringRef Path) {
  HostHalf Host;
  if (Error E = readMembers(Path).moveInto(Host.Members))
    return E;
  for (const ObjectBytes &Member : Host.Members) {
    Expected<Inventory> Contents = Inventory::read(*Member);
    if (!Contents)
      return createFileError(Path, Contents.takeError());
    for (const auto &[Key, Symbol] : Contents->Globals) {
      StringRef Name = Key;
      if (Symbol.Defined && Name.consume_front("__wrap_"))
        Host.Wrapped.emplace_back(Name);
      else if (Symbol.Defined && Symbol.Weak && !Symbol.Hidden &&
               !isInternal(Name))
        Host.Interposed.emplace_back(Name);
    }
  }
  sort(Host.Wrapped);
  sort(Host.Interposed);
  return Host;
}

void HostHalf::addWraps(Arguments &Args) const {
  for (const std::string &Name : Wrapped)
    Args.push_back("--wrap=" + Name);
}

Error HostHalf::addExports(const Workspace &Work, Arguments &Args) const {
  for (const std::string &Name : Interposed)
    Args.push_back("--export-dynamic-symbol=" + Name);
  // In a version script a name beats any pattern, and a pattern beats "*".
  std::string Script = Work.file("exports.map");
  Args.push_back("--version-script=" + Script);
  return writeToOutput(Script, [&](raw_ostream &OS) {
    OS << "{\nglobal:\n";
    for (const std::string &Name : Interposed)
      OS << "  \"" << Name << "\";\n";
    OS << "local:\n  " << RuntimePrefix << "*; *" << CopyInfix
       << "*; *" HIVE_DOMAIN_INFIX "*; *" HIVE_DOOR_SUFFIX "*;\n};\n";
    return Error::success();
  });
}

Error HostHalf::addMembers(const Workspace &Work, Arguments &Args) const {
  for (size_t I = 0; I < Members.size(); ++I) {
    Args.push_back(Work.file("hive-host-" + Twine(I) + "-" +
                             Members[I]->getBufferIdentifier()));
    if (Error E = writeToOutput(Args.back(), [&](raw_ostream &OS) {
          OS << Members[I]->getBuffer();
          return Error::success();
        }))
      return E;
  }
  return Error::success();
}

Error HostHalf::checkExports(StringRef Path, const Inventory &Program) const {
  Expected<Inventory> Exported =
      Inventory::readFile(Path, Inventory::Depth::DynamicSymbols);
  if (!Exported)
    return Exported.takeError();
  for (const std::string &Name : Interposed)
    if (!Exported->Globals.lookup(Name).Defined &&
        !Program.Globals.lookup(Name).Defined)
      return createStringError(
          "'" + Name +
          "' is hidden, but Hive's runtime must export it to see "
          "the calls of shared libraries");
  for (const auto &[Name, Symbol] : Exported->Globals)
    if (isInternal(Name))
      return createStringError("'" + Name +
                               "' is internal to Hive, and cannot be " +
                               (Symbol.Defined ? "exported" : "imported"));
  return Error::success();
}

} // namespace hive
