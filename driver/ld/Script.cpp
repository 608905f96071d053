//===- Script.cpp - Generates the linker script ---------------------------===//

#include "driver/ld/Script.h"
#include "driver/DomainName.h"
#include "driver/ld/Instances.h"
#include "driver/ld/Integrity.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Mustache.h"

using namespace llvm;

namespace hive {

static constexpr uint64_t WindowSize = uint64_t{1} << HIVE_WINDOW_BITS;

static std::string hex(uint64_t Value) { return "0x" + utohexstr(Value); }

/// Returns the commands that emit \p Text and a terminator.
static std::string stringCommands(StringRef Text) {
  std::string Commands;
  for (char C : Text)
    Commands += "BYTE(" + hex(C) + ") ";
  return Commands + "BYTE(0)";
}

/// Returns a pattern for \p Path. Quotes would turn off the wildcard for its
/// members, so a character that needs them becomes a wildcard itself.
static std::string pathPattern(StringRef Path) {
  std::string Pattern;
  for (char C : Path)
    Pattern += isAlnum(C) || StringRef("/._-").contains(C) ? C : '?';
  return Pattern;
}

static json::Array describeDomains(const Survey &Found) {
  json::Array Domains;
  for (const auto &[Index, D] : enumerate(Found.Split.Domains))
    Domains.push_back(json::Object{
        {"name", D.Name},
        {"name_bytes", stringCommands(D.Name)},
        {"party", hex(HIVE_HOST_PARTY + 1 + Index)},
        {"flags", hex(D.Flags)},
        {"instances", D.hasInstances()},
        {"public_constants", json::Array(findPublicConstants(Found, D))},
        {"masks", hex(D.Masks == MaskScheme::Tuned ? HIVE_MASKS_TUNED
                                                   : HIVE_MASKS_BFXIL)}});
  return Domains;
}

/// Lists the sections with these flags that __start_NAME can refer to. Each
/// needs an output section of its own.
static json::Array namedSections(const Inventory &Program, uint64_t Flags) {
  constexpr uint64_t Relevant =
      ELF::SHF_ALLOC | ELF::SHF_WRITE | ELF::SHF_EXECINSTR | ELF::SHF_TLS;
  std::vector<StringRef> Names;
  for (const auto &[Name, Actual] : Program.Sections)
    if (isIdentifier(Name) && (Actual & Relevant) == (Flags | ELF::SHF_ALLOC))
      Names.push_back(Name);
  sort(Names);
  return json::Array(Names);
}

static json::Object describeProgram(const Job &Link, const Target &Machine,
                                    const Survey &Found) {
  const Partition &Split = Found.Split;
  const Inventory &Program = Found.Program;
  size_t Count = Split.Domains.size();
  bool IsSurvey = Link.Options.Survey && Count != 0;
  return json::Object{
      {"page", hex(Machine.pageSize())},
      {"window", hex(WindowSize)},
      {"window_mib", utostr(WindowSize >> 20)},
      {"max_thread_locals", hex(HIVE_MAX_THREAD_LOCALS)},
      {"max_thread_locals_mib", utostr(HIVE_MAX_THREAD_LOCALS >> 20)},
      {"gates", Machine.listsGates()},
      {"doors", HIVE_DOOR_SECTION},
      {"door_size", hex(sizeof(hive_door))},
      {"routes", HIVE_ROUTE_SECTION},
      {"note_name", stringCommands(HIVE_NOTE_NAME)},
      {"note_name_size", hex(sizeof(HIVE_NOTE_NAME))},
      {"note_type", hex(HIVE_NOTE_TYPE)},
      {"note_size",
       hex(sizeof(hive_image) + Count * sizeof(hive_image_domain))},
      {"image_size", hex(sizeof(hive_image))},
      {"image_flags",
       hex((Split.MaskHost ? HIVE_IMAGE_MASKED_HOST : 0) |
           (Split.Recovers ? HIVE_IMAGE_RECOVERS : 0) |
           (IsSurvey ? HIVE_IMAGE_SURVEY : 0) |
           (acceptsAnyTarget(Link, Found) ? HIVE_IMAGE_ANY_TARGET : 0))},
      {"taken", json::Array(findTakenFunctions(Found))},
      {"mark_bits", hex(HIVE_MARK_BITS)},
      {"survey", IsSurvey},
      {"survey_archive",
       pathPattern(Link.Hive.path(Machine.name() + "/" +
                                  Target::SurveyTrustedLibrary))},
      {"version", hex(HIVE_FORMAT_VERSION)},
      {"runtime", Count != 0},
      {"trusted_archive", pathPattern(Machine.trustedArchive())},
      {"domain_count", hex(Count)},
      {"domains", describeDomains(Found)},
      {"named_constants", namedSections(Program, 0)},
      {"named_code", namedSections(Program, ELF::SHF_EXECINSTR)},
      {"named_data", namedSections(Program, ELF::SHF_WRITE)}};
}

Error writeScript(const Job &Link, const Target &Machine, const Survey &Found,
                  StringRef Path) {
  Expected<std::string> TemplatePath =
      Link.Hive.require("linker-scripts/" + Machine.name() + ".ld.mustache");
  if (!TemplatePath)
    return TemplatePath.takeError();
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
      MemoryBuffer::getFile(*TemplatePath);
  if (!Text)
    return createFileError(*TemplatePath, Text.getError());

  BumpPtrAllocator Allocator;
  StringSaver Strings(Allocator);
  mustache::MustacheContext Context(Allocator, Strings);
  mustache::Template Script((*Text)->getBuffer(), Context);
  Script.overrideEscapeCharacters(mustache::EscapeMap());
  return writeToOutput(Path, [&](raw_ostream &OS) {
    Script.render(describeProgram(Link, Machine, Found), OS);
    return Error::success();
  });
}

} // namespace hive
