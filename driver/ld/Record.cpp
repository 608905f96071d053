//===- Record.cpp - What a translation unit tells the link ----------------===//

#include "driver/ld/Record.h"
#include "binscan/Limits.h"
#include "driver/DomainName.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hive {

/// Far more than a program may have, which gets a message of its own.
static constexpr size_t MaxDomainNames = 256;

/// Reads an enumerator, given the spellings in order of declaration.
template <typename Enum>
static bool readEnum(const json::Value &Value, Enum &Result, json::Path Path,
                     ArrayRef<StringRef> Spellings) {
  const StringRef *Found = find(Spellings, Value.getAsString().value_or(""));
  if (Found == Spellings.end()) {
    Path.report("unknown value");
    return false;
  }
  Result = static_cast<Enum>(Found - Spellings.begin());
  return true;
}

static bool fromJSON(const json::Value &Value, Role &Result, json::Path Path) {
  return readEnum(Value, Result, Path, {"var", "fun", "entry", "host"});
}

static bool fromJSON(const json::Value &Value, MaskScheme &Result,
                     json::Path Path) {
  return readEnum(Value, Result, Path, {"tuned", "bfxil"});
}

static bool fromJSON(const json::Value &Value, HostCode &Result,
                     json::Path Path) {
  return readEnum(Value, Result, Path, {"none", "plain", "masked"});
}

static bool fromJSON(const json::Value &Value, Record::Domain &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  if (!Object || !Object.map("name", Result.Name) ||
      !Object.map("flags", Result.Flags))
    return false;
  // The name goes into the linker script.
  if (!isDomainName(Result.Name)) {
    Path.report("invalid domain name");
    return false;
  }
  return true;
}

static bool fromJSON(const json::Value &Value, Record::Symbol &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("name", Result.Name) &&
         Object.map("role", Result.Kind) &&
         Object.map("domain", Result.Domain) &&
         Object.map("defined", Result.Defined) &&
         Object.mapOptional("weak", Result.Weak) &&
         Object.mapOptional("at", Result.At);
}

static bool fromJSON(const json::Value &Value, Record::Use &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("name", Result.Name) &&
         Object.map("from", Result.From);
}

static bool fromJSON(const json::Value &Value, Record::Exit &Result,
                     json::Path Path) {
  return fromJSON(Value, Result.Function, Path) &&
         json::ObjectMapper(Value, Path).map("called", Result.Called);
}

static bool fromJSON(const json::Value &Value, Record::Function &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("name", Result.Name);
}

static bool fromJSON(const json::Value &Value, Record::Constant &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  if (!Object || !Object.map("section", Result.Section) ||
      !Object.map("targets", Result.Targets))
    return false;
  // The name goes into the linker script.
  if (!all_of(Result.Section,
              [](char C) { return isAlnum(C) || C == '_' || C == '.'; })) {
    Path.report("invalid section name");
    return false;
  }
  return true;
}

static bool fromJSON(const json::Value &Value, Record &Result,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("file", Result.File) &&
         Object.map("masks", Result.Masks) &&
         Object.map("host_code", Result.Host) &&
         Object.map("domains", Result.Domains) &&
         Object.mapOptional("declared", Result.Declared) &&
         Object.mapOptional("leaves", Result.Leaves) &&
         Object.mapOptional("constants", Result.Constants) &&
         Object.mapOptional("allowed", Result.Allowed) &&
         Object.mapOptional("taken", Result.Taken) &&
         Object.mapOptional("exits", Result.Exits) &&
         Object.mapOptional("recovers", Result.Recovers) &&
         Object.mapOptional("assembly", Result.Assembly) &&
         Object.map("typed_calls", Result.TypedCalls) &&
         Object.mapOptional("host_integrity", Result.HostIntegrity) &&
         Object.map("symbols", Result.Symbols) &&
         Object.map("uses", Result.Uses);
}

static Error unreadable(Error Why) {
  return createStringError("the " HIVE_RECORD_SECTION
                           " section of an object cannot be read: " +
                           toString(std::move(Why)));
}

static Expected<Record> parseRecord(StringRef Line) {
  auto Damaged = [](const Twine &Owner, const Twine &Why) {
    return createStringError("the " HIVE_RECORD_SECTION " section of " + Owner +
                             " is damaged: " + Why);
  };
  if (Error E = JSONBudget().spend(Line))
    return unreadable(std::move(E));
  Expected<json::Value> Value = json::parse(Line);
  if (!Value)
    return Damaged("an object", toString(Value.takeError()));
  const json::Object *Object = Value->getAsObject();
  std::optional<int64_t> Version =
      Object ? Object->getInteger("version") : std::nullopt;
  if (!Version)
    return Damaged("an object", "it has no version");

  StringRef File = Object->getString("file").value_or("an object");
  if (File.size() > MaxNameSize)
    return unreadable(
        overLimit(Twine(MaxNameSize) + " bytes for a file's name"));
  if (*Version != HIVE_FORMAT_VERSION)
    return createStringError(File + " was compiled for version " +
                             Twine(*Version) +
                             " of Hive's format, and this is version " +
                             Twine(HIVE_FORMAT_VERSION) + "; recompile it");

  Record Result;
  json::Path::Root Root("record");
  if (!fromJSON(*Value, Result, Root))
    return Damaged(File, toString(Root.getError()));
  for (Record::Symbol &Symbol : Result.Symbols)
    if (Symbol.At.empty())
      Symbol.At = Result.File;
  return Result;
}

Expected<std::vector<Record>> parseRecords(StringRef Section) {
  std::vector<Record> Records;
  StringSet<> Domains;
  for (StringRef Line; !(Line = takeJSONLine(Section)).empty();) {
    Expected<Record> Parsed = parseRecord(Line);
    if (!Parsed)
      return Parsed.takeError();
    for (const Record::Domain &D : Parsed->Domains)
      Domains.insert(D.Name);
    if (Domains.size() > MaxDomainNames)
      return unreadable(overLimit(Twine(MaxDomainNames) + " domains"));
    Records.push_back(std::move(*Parsed));
  }
  return Records;
}

} // namespace hive
