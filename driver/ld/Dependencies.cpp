//===- Dependencies.cpp - Corrects lld's rule for make --------------------===//

#include "driver/ld/Dependencies.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hive {

static std::string escape(StringRef Path) {
  std::string Result;
  for (char C : Path) {
    if (C == '$')
      Result += '$';
    else if (C == ' ' || C == '#')
      Result += '\\';
    Result += C;
  }
  return Result;
}

Error correctDependencies(const Job &Link, StringRef Suffix) {
  StringRef Path = Link.Command.DependencyFile;
  if (!sys::fs::is_regular_file(Path))
    return Error::success();
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  auto Originals =
      to_vector_of<StringRef>(make_first_range(Link.Command.StandIns));
  for (const LinkOptions::Library &Library : Link.Options.Libraries)
    Originals.push_back(Library.Path);
  return writeToOutput(Path, [&](raw_ostream &OS) {
    auto [Output, Rest] = (*File)->getBuffer().split((Suffix + ":").str());
    OS << Output << ':';
    for (StringRef Original : Originals)
      OS << ' ' << escape(Original);
    for (StringRef Line : split(Rest, '\n'))
      if (!Link.Work.isMentionedIn(Line))
        OS << Line << '\n';
    for (StringRef Original : Originals)
      OS << escape(Original) << ":\n";
    return Error::success();
  });
}

} // namespace hive
