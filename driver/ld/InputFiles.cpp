//===- InputFiles.cpp - The files that a link uses ------------------------===//
//
// Which files a command line links depends on search paths, linker scripts,
// shared libraries and the order of archives. Only lld knows all of that, so a
// trial link lists them, and stops once it has resolved the symbols.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/InputFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hive {
namespace {

/// The members of an archive, which need not have different names.
struct Members {
  std::unique_ptr<MemoryBuffer> File;
  std::unique_ptr<object::Archive> Archive;
  StringMap<SmallVector<object::Archive::Child, 1>> ByName;
};

class Finder {
public:
  /// \p Reasons is the output of --why-extract.
  Finder(StringRef Reasons, const StandInMap &StandIns);

  /// Adds what a line of --trace names, if it names a file.
  Error add(StringRef Name);

  std::vector<InputFile> Files;

private:
  Expected<Members &> open(StringRef Path);
  Error addMembers(StringRef Name, StringRef Path, StringRef Member);
  Error keepExtracted(StringRef Name, const object::Archive &Archive,
                      SmallVectorImpl<object::Archive::Child> &Namesakes) const;

  const StandInMap &StandIns;
  StringSet<> Seen;
  StringMap<Members> Archives;
  /// The symbols that the members of each name were extracted for.
  StringMap<StringSet<>> Wanted;
};

} // namespace

static Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  return std::move(*File);
}

Finder::Finder(StringRef Reasons, const StandInMap &StandIns)
    : StandIns(StandIns) {
  for (StringRef Line : split(Reasons, '\n')) {
    auto [Member, Symbol] = Line.split('\t').second.split('\t');
    Wanted[Member].insert(Symbol);
  }
}

Expected<Members &> Finder::open(StringRef Path) {
  auto [Entry, IsNew] = Archives.try_emplace(Path);
  Members &Result = Entry->second;
  if (!IsNew)
    return Result;
  if (Error E = readFile(Path).moveInto(Result.File))
    return E;
  if (Error E = object::Archive::create(*Result.File).moveInto(Result.Archive))
    return E;

  Error Damage = Error::success();
  for (const object::Archive::Child &Child : Result.Archive->children(Damage)) {
    Expected<StringRef> Name = Child.getName();
    if (!Name)
      return joinErrors(Name.takeError(), std::move(Damage));
    Result.ByName[*Name].push_back(Child);
  }
  if (Damage)
    return Damage;
  return Result;
}

/// Leaves them all if nothing tells them apart, as with --whole-archive.
Error Finder::keepExtracted(
    StringRef Name, const object::Archive &Archive,
    SmallVectorImpl<object::Archive::Child> &Namesakes) const {
  StringSet<> Symbols = Wanted.lookup(Name);
  SmallVector<object::Archive::Child, 1> Extracted;
  for (const object::Archive::Symbol &Symbol : Archive.symbols()) {
    if (!Symbols.contains(Symbol.getName()))
      continue;
    Expected<object::Archive::Child> Definer = Symbol.getMember();
    if (!Definer)
      return Definer.takeError();
    if (is_contained(Namesakes, *Definer)) {
      Symbols.erase(Symbol.getName());
      Extracted.push_back(*Definer);
    }
  }
  if (!Extracted.empty())
    erase_if(Namesakes, [&](const object::Archive::Child &Child) {
      return !is_contained(Extracted, Child);
    });
  return Error::success();
}

Error Finder::addMembers(StringRef Name, StringRef Path, StringRef Member) {
  // lld shows an archive by its old name, though an object by its new one.
  if (const auto Copy = StandIns.find(Path); Copy != StandIns.end())
    Path = Copy->second;
  Expected<Members &> All = open(Path);
  if (!All)
    return All.takeError();
  SmallVector<object::Archive::Child, 1> Namesakes = All->ByName.lookup(Member);
  if (Namesakes.size() > 1)
    if (Error E = keepExtracted(Name, *All->Archive, Namesakes))
      return E;

  for (const object::Archive::Child &Child : Namesakes) {
    Expected<StringRef> Bytes = Child.getBuffer();
    if (!Bytes)
      return Bytes.takeError();
    // A copy is aligned, and outlives the archive.
    Files.push_back(
        {Name.str(), Path.str(), MemoryBuffer::getMemBufferCopy(*Bytes, Name)});
  }
  return Error::success();
}

Error Finder::add(StringRef Name) {
  if (!Seen.insert(Name).second)
    return Error::success();
  if (sys::fs::is_regular_file(Name)) {
    Files.push_back({Name.str(), Name.str(), nullptr});
    return readFile(Name).moveInto(Files.back().Bytes);
  }
  // Both parts of PATH(MEMBER) may have parentheses of their own.
  if (Name.ends_with(")"))
    for (size_t At = Name.find('('); At != StringRef::npos;
         At = Name.find('(', At + 1))
      if (StringRef Path = Name.take_front(At); sys::fs::is_regular_file(Path))
        return addMembers(Name, Path, Name.drop_front(At + 1).drop_back());
  return Error::success();
}

Expected<std::vector<InputFile>> findInputFiles(const Workspace &Work,
                                                Arguments Args,
                                                const StandInMap &StandIns) {
  std::string ReasonsPath = Work.file("extracted.txt");
  Args.insert(Args.end(),
              {"--trace", "--why-extract=" + ReasonsPath, "--no-demangle",
               // These end the link early, and generate no code from bitcode.
               "--lto-emit-llvm", "--lto-O0", "--thinlto-single-module=//none",
               // Complaints are left to the real link, which has the runtime,
               // and so that a conflict between domains gets a better message.
               "--allow-multiple-definition", "--undefined-version",
               "--no-fatal-warnings", "-o", Work.file("trial")});
  Expected<std::string> Trace = Work.linkQuietly(Args);
  if (!Trace)
    return Trace.takeError();
  Expected<std::unique_ptr<MemoryBuffer>> Reasons = readFile(ReasonsPath);
  if (!Reasons)
    return Reasons.takeError();

  Finder Inputs((*Reasons)->getBuffer(), StandIns);
  for (StringRef Line : split(*Trace, '\n'))
    if (Error E = Inputs.add(Line))
      return createFileError(Line, std::move(E));
  return std::move(Inputs.Files);
}

} // namespace hive
