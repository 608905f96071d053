//===- ObjectEditor.cpp - Makes a changed copy of an object ---------------===//

#include "driver/ld/copy/ObjectEditor.h"
#include "format/hive_format.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/Binary.h"

using namespace llvm;

namespace hive {

std::string replaceDomain(StringRef Name, StringRef From, StringRef To) {
  const std::string Old = (HIVE_DOMAIN_INFIX + From).str();
  std::string Result;
  while (Name.contains(Old)) {
    auto [Before, After] = Name.split(Old);
    Result += (Before + HIVE_DOMAIN_INFIX + To).str();
    Name = After;
  }
  return Result + Name.str();
}

ObjectEditor::ObjectEditor(MemoryBufferRef Bytes, const Inventory &Contents)
    : Bytes(Bytes), Contents(Contents) {
  // The table of significant addresses and a fat object's bitcode would be
  // stale.
  removeSection(".llvm_addrsig");
  removeSection(EmbeddedBitcodeSection);
}

void ObjectEditor::addName(objcopy::NameMatcher &Matcher, StringRef Name) {
  cantFail(Matcher.addMatcher(objcopy::NameOrPattern::create(
      Strings.save(Name), objcopy::MatchStyle::Literal,
      [](Error E) { return E; })));
}

void ObjectEditor::renameSection(StringRef Name, const Twine &New) {
  Config.Common.SectionsToRename[Name] = {Strings.save(Name), Strings.save(New),
                                          std::nullopt};
}

void ObjectEditor::removeSection(StringRef Name) {
  addName(Config.Common.ToRemove, Name);
}

void ObjectEditor::setSection(StringRef Name, StringRef Text) {
  // An update would leave AArch64's mapping symbols in the old section.
  removeSection(Name);
  Config.Common.AddSection.emplace_back(Strings.save(Name),
                                        MemoryBuffer::getMemBufferCopy(Text));
}

void ObjectEditor::renameSymbol(StringRef Name, const Twine &New) {
  if (const StringRef Saved = Strings.save(New); Saved != Name)
    Config.Common.SymbolsToRename[Name] = Saved;
}

void ObjectEditor::removeSymbol(StringRef Name) {
  addName(Config.Common.SymbolsToRemove, Name);
}

void ObjectEditor::makeWeak(StringRef Name) {
  addName(Config.Common.SymbolsToWeaken, Name);
}

void ObjectEditor::makeStrong(StringRef Name) {
  addName(Config.Common.SymbolsToGlobalize, Name);
}

void ObjectEditor::addFunction(const Twine &Name) {
  objcopy::NewSymbolInfo &Symbol = Config.Common.SymbolsToAdd.emplace_back();
  Symbol.SymbolName = Strings.save(Name);
  Symbol.Flags = {objcopy::SymbolFlag::Hidden, objcopy::SymbolFlag::Function};
}

void ObjectEditor::moveDomain(StringRef From, StringRef To) {
  for (StringRef Name : Contents.Sections.keys())
    if (std::string New = replaceDomain(Name, From, To); New != Name)
      renameSection(Name, New);
  for (StringRef Name : Contents.Locals)
    renameSymbol(Name, replaceDomain(Name, From, To));
}

void ObjectEditor::renameGlobals(Renamer Rename) {
  for (StringRef Name : Contents.Globals.keys())
    renameSymbol(Name, Rename(Name));
}

Expected<std::unique_ptr<WritableMemoryBuffer>> ObjectEditor::finish() const {
  const StringRef Name = Bytes.getBufferIdentifier();
  Expected<std::unique_ptr<object::Binary>> Object =
      object::createBinary(Bytes);
  if (!Object)
    return createFileError(Name, Object.takeError());
  SmallVector<char, 0> Result;
  raw_svector_ostream OS(Result);
  if (Error E = objcopy::executeObjcopyOnBinary(Config, **Object, OS))
    return createFileError(Name, std::move(E));
  auto Copy = WritableMemoryBuffer::getNewUninitMemBuffer(Result.size(), Name);
  copy(Result, Copy->getBufferStart());
  return Copy;
}

} // namespace hive
