//===- Archive.cpp - Reads and writes whole archives ----------------------===//

#include "driver/ld/Archive.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hive {

static Error addMembers(MemoryBufferRef File, std::vector<ObjectBytes> &All) {
  Expected<std::unique_ptr<object::Archive>> Archive =
      object::Archive::create(File);
  if (!Archive)
    return Archive.takeError();

  Error Damage = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Damage)) {
    Expected<MemoryBufferRef> Bytes = Child.getMemoryBufferRef();
    if (!Bytes)
      return joinErrors(Bytes.takeError(), std::move(Damage));
    // A copy is aligned, and outlives the archive.
    All.push_back(MemoryBuffer::getMemBufferCopy(Bytes->getBuffer(),
                                                 Bytes->getBufferIdentifier()));
  }
  return Damage;
}

Expected<std::vector<ObjectBytes>> readMembers(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  std::vector<ObjectBytes> Members;
  if (identify_magic((*File)->getBuffer()) != file_magic::archive)
    Members.push_back(std::move(*File));
  else if (Error E = addMembers(**File, Members))
    return createFileError(Path, std::move(E));
  return Members;
}

Error writeMembers(StringRef Path, ArrayRef<ObjectBytes> Members,
                   bool WithIndex) {
  std::vector<NewArchiveMember> List;
  for (const ObjectBytes &Member : Members)
    List.emplace_back(*Member).MemberName =
        sys::path::filename(Member->getBufferIdentifier());
  if (Error E = writeArchive(Path, List,
                             WithIndex ? SymtabWritingMode::NormalSymtab
                                       : SymtabWritingMode::NoSymtab,
                             object::Archive::K_GNU, /*Deterministic=*/true,
                             /*Thin=*/false))
    return createFileError(Path, std::move(E));
  return Error::success();
}

} // namespace hive
