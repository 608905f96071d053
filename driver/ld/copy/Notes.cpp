//===- Notes.cpp - Renames what records mention ---------------------------===//

#include "driver/ld/copy/Notes.h"
#include "binscan/Limits.h"
#include "format/hive_format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hive {

namespace {
struct NoteRenamer {
  Renamer Rename;
  StringRef From, To;

  std::string renameOnSide(StringRef Name, StringRef Side) const;
  void visit(json::Value &Value, StringRef Key, StringRef Side) const;
};
} // namespace

/// In one file, x may mean something else on each side: whatever x.hive.D does.
std::string NoteRenamer::renameOnSide(StringRef Name, StringRef Side) const {
  if (Side.empty() || Name.contains(HIVE_DOMAIN_INFIX))
    return Rename(Name);
  const std::string New = Rename((Name + HIVE_DOMAIN_INFIX + Side).str());
  return StringRef(New).rsplit(HIVE_DOMAIN_INFIX).first.str();
}

void NoteRenamer::visit(json::Value &Value, StringRef Key,
                        StringRef Side) const {
  if (json::Array *Array = Value.getAsArray()) {
    for (json::Value &Element : *Array)
      visit(Element, Key, Side);
  } else if (json::Object *Object = Value.getAsObject()) {
    const std::string Inner =
        Object->getString("from")
            .value_or(Object->getString("domain").value_or(Side))
            .str();
    const bool IsDomain = Key == "domains" || Key == "declared";
    for (auto &[Name, Field] : *Object)
      visit(Field, IsDomain ? StringRef("domain") : StringRef(Name), Inner);
  } else if (std::optional<StringRef> Text = Value.getAsString()) {
    if (is_contained({"name", "section", "targets"}, Key))
      Value = renameOnSide(*Text, Side);
    else if (is_contained({"domain", "from", "side"}, Key) && *Text == From)
      Value = To;
  }
}

static Error renameLines(ObjectEditor &Edits, StringRef Section, StringRef Text,
                         const NoteRenamer &Notes) {
  if (Text.empty())
    return Error::success();
  std::string Result;
  raw_string_ostream OS(Result);
  for (StringRef Line; !(Line = takeJSONLine(Text)).empty();) {
    if (Error E = JSONBudget().spend(Line))
      return createFileError(Section, std::move(E));
    Expected<json::Value> Value = json::parse(Line);
    if (!Value)
      return createFileError(Section, Value.takeError());
    Notes.visit(*Value, "", "");
    OS << *Value << '\n';
  }
  Edits.setSection(Section, Result);
  return Error::success();
}

Error renameWithNotes(ObjectEditor &Edits, const Inventory &Contents,
                      Renamer Rename, StringRef From, StringRef To) {
  Edits.renameGlobals(Rename);
  const NoteRenamer Notes{Rename, From, To};
  return joinErrors(
      renameLines(Edits, HIVE_RECORD_SECTION, Contents.RecordText, Notes),
      renameLines(Edits, HIVE_SUMMARY_SECTION, Contents.SummaryText, Notes));
}

} // namespace hive
