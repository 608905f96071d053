//===- Substitutes.cpp - Copies that stand in for inputs ------------------===//

#include "driver/ld/copy/Substitutes.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hive {

void Substitutes::add(const InputFile &Original, ObjectBytes Copy) {
  ByPath[Original.Path].push_back({&Original, std::move(Copy)});
}

Error Substitutes::write(StringRef From, StringRef To,
                         ArrayRef<Change> Changes) {
  if (Changes.front().Original->Name == From)
    return writeToOutput(To, [&](raw_ostream &OS) {
      OS << Changes.front().Copy->getBuffer();
      return Error::success();
    });

  Expected<std::vector<ObjectBytes>> Members = readMembers(From);
  if (!Members)
    return Members.takeError();
  // Members need not have different names.
  for (ObjectBytes &Member : *Members)
    for (const Change &C : Changes)
      if (Member->getBuffer() == C.Original->Bytes->getBuffer())
        Member = MemoryBuffer::getMemBufferCopy(C.Copy->getBuffer(),
                                                Member->getBufferIdentifier());
  return writeMembers(To, *Members, /*WithIndex=*/true);
}

/// lld takes a pattern, which ends at the first '='.
static std::string patternFor(std::string Path) {
  for (char &C : Path)
    if (StringRef("=*[]{}\\").contains(C))
      C = '?';
  return Path;
}

Error Substitutes::apply(const Workspace &Work, LinkCommand &Command) const {
  for (const auto &[Path, Changes] : ByPath) {
    std::string Copy = Path;
    // lld remaps a path only once, so a copy is changed where it is.
    if (!Work.isMentionedIn(Path)) {
      // Messages and --exclude-libs go by the file's name.
      const std::string Folder = std::to_string(Command.StandIns.size());
      if (std::error_code EC = sys::fs::create_directory(Work.file(Folder)))
        return createFileError(Work.file(Folder), EC);
      Copy = Work.file(Folder + "/" + sys::path::filename(Path));
      Command.Args.push_back("--remap-inputs=" + patternFor(Path) + "=" + Copy);
      Command.StandIns[Path] = Copy;
    }
    if (Error E = write(Path, Copy, Changes))
      return E;
  }
  return Error::success();
}

} // namespace hive
