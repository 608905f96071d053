//===- Report.cpp - What each domain of a program holds -------------------===//

#include "Report.h"

#include "Contents.h"
#include "binscan/Limits.h"
#include "binscan/Program.h"
#include "passes/Annotations.h"

#include <cstring>

using namespace llvm;
using namespace hive::report;
using hive::scan::Program;
using hive::scan::Range;

/// The objects in the array \p Key of \p Parent.
static SmallVector<const json::Object *> objectsIn(const json::Object &Parent,
                                                   StringRef Key) {
  SmallVector<const json::Object *> Objects;
  if (const json::Array *Array = Parent.getArray(Key))
    for (const json::Value &Value : *Array)
      if (const json::Object *Object = Value.getAsObject())
        Objects.push_back(Object);
  return Objects;
}

static StringRef textOf(const json::Object &Object, StringRef Key) {
  return Object.getString(Key).value_or("").take_front(hive::MaxNameSize);
}

static uint64_t countOf(const json::Object &Object, StringRef Key) {
  return std::max<int64_t>(Object.getInteger(Key).value_or(0), 0);
}

/// Hive and LLVM add their suffixes after a dot, which no C name has. An
/// entry's wrapper counts as the entry.
static std::string sourceName(StringRef Symbol) {
  if (Symbol.contains('.'))
    Symbol.consume_front(hive::WrapperPrefix);
  return printable(Symbol.take_front(hive::MaxNameSize).split('.').first);
}

namespace {

/// The definitions of one name in a domain's code. Static functions can have
/// any number of namesakes, so these are summed up once.
struct Definitions {
  /// Of those that are not the private libc's.
  uint64_t Size = 0;
  bool IsInLibc = false, IsExternalInLibc = false;
  /// Where they come from; "" if one is external, or the table does not say.
  std::set<StringRef> Files;
};

/// Fills in the report of one domain.
class DomainReader {
public:
  /// \p Owners has the domain of each external function that is in one.
  DomainReader(const Program &P, const Contents &Linked,
               const StringMap<StringRef> &Owners, unsigned Party,
               DomainReport &Out)
      : P(P), Linked(Linked), Owners(Owners), D(P.Domains[Party - 1]),
        Party(Party), Out(Out), Suffix(HIVE_DOMAIN_INFIX + D.Name) {}

  void readNote();
  /// Fails if the program lacks symbols that it was linked with.
  bool readSymbols();
  void readCalls();
  void readPointers();
  void readHelpers();
  void readLeaves();

private:
  bool isOwnDoor(uint64_t Address) const;
  std::optional<Range> findLibc(StringRef Kind, Range Section) const;
  void indexCode(Range Libc);
  const Definitions &inCode(const Twine &Name) const;
  bool isLinked(const json::Object &Function, StringRef File) const;
  std::optional<StringRef> findOtherSide(const json::Object &Target) const;

  const Program &P;
  const Contents &Linked;
  const StringMap<StringRef> &Owners;
  const hive::scan::Domain &D;
  const unsigned Party;
  DomainReport &Out;
  const std::string Suffix;
  DenseMap<StringRef, Definitions> Functions;
};

} // namespace

bool DomainReader::isOwnDoor(uint64_t Address) const {
  if (!P.Doors.contains(Address))
    return false;
  hive_door Door;
  const std::optional<StringRef> Bytes =
      P.initialBytes({Address, Address + sizeof Door});
  if (!Bytes)
    return false;
  std::memcpy(&Door, Bytes->data(), sizeof Door);
  return Door.party == Party && !(Door.flags & HIVE_DOOR_LANDING);
}

void DomainReader::readNote() {
  Out.Name = D.Name;
  Out.HasInstances = D.HasInstances;
  Out.IsSandbox = D.IsSandbox;
  Out.Mapped = {D.Code.size(), D.Data.size() + D.Bss.size()};
  Out.ThreadLocals = D.ThreadLocals.size();
  // A damaged note could claim more doors than the file has room for.
  if (P.initialBytes(P.Doors))
    for (uint64_t At = P.Doors.Start; At < P.Doors.End; At += sizeof(hive_door))
      Out.Doors += isOwnDoor(At);
}

std::optional<Range> DomainReader::findLibc(StringRef Kind,
                                            Range Section) const {
  const std::string Stem = HIVE_LIBC_SYMBOL_PREFIX + Kind.str();
  const ArrayRef<Symbol> Start = Linked.find(Stem + Suffix);
  const ArrayRef<Symbol> End = Linked.find(Stem + "_end" + Suffix);
  if (Start.empty() || End.empty())
    return std::nullopt;
  const Range Libc{Start.front().Address, End.front().Address};
  if (Libc.Start < Section.Start || Libc.End < Libc.Start ||
      Section.End < Libc.End)
    return std::nullopt;
  return Libc;
}

void DomainReader::indexCode(Range Libc) {
  for (const auto &[Name, Symbols] : Linked.Symbols)
    for (const Symbol &S : Symbols) {
      if (!D.Code.contains(S.Address))
        continue;
      Definitions &Found = Functions[Name];
      Found.Size += S.Address < Libc.Start ? S.Size : 0;
      Found.IsInLibc |= Libc.contains(S.Address);
      Found.IsExternalInLibc |= Libc.contains(S.Address) && !S.IsStatic;
      Found.Files.insert(S.File);
    }
}

const Definitions &DomainReader::inCode(const Twine &Name) const {
  static const Definitions None;
  const auto Found = Functions.find(Name.str());
  return Found == Functions.end() ? None : Found->second;
}

bool DomainReader::readSymbols() {
  const std::optional<Range> Code = findLibc("text", D.Code),
                             Data = findLibc("data", D.Data),
                             Bss = findLibc("bss", D.Bss);
  if (!Code || !Data || !Bss)
    return false;
  indexCode(*Code);
  const uint64_t Variables = std::max(D.Data.Start, D.ThreadLocals.End);
  Out.Own = {Code->Start - D.Code.Start, Data->Start -
                                             std::min(Variables, Data->Start) +
                                             Bss->Start - D.Bss.Start};
  Out.Libc = {Code->size(), Data->size() + Bss->size()};

  bool HasThunks = false;
  for (const auto &[Key, Symbols] : Linked.Symbols) {
    StringRef Name = Key;
    // The private libc's callbacks have the domain in their names.
    if (Name.consume_back(HIVE_DOOR_SUFFIX) &&
        !Name.contains(HIVE_DOMAIN_INFIX)) {
      const uint64_t Size = inCode(Name + Suffix).Size;
      for (const Symbol &Door : Symbols)
        if (isOwnDoor(Door.Address))
          Out.Entries.emplace(sourceName(Name), Size);
    } else if (Name.consume_back(Suffix)) {
      HasThunks |= Name.ends_with(".thunk");
      if (Name.contains(".out.") && inCode(Key).IsInLibc)
        Out.LibcCallsOut.insert(sourceName(Name));
    }
  }
  // Every door has a thunk, whose symbol goes if local ones are discarded.
  return HasThunks || Out.Doors == 0;
}

/// Whether the link has kept \p Function.
bool DomainReader::isLinked(const json::Object &Function,
                            StringRef File) const {
  const bool IsStatic = Function.getBoolean("static").value_or(false);
  const std::set<StringRef> &Files = inCode(textOf(Function, "name")).Files;
  return Function.getBoolean("entry").value_or(false) ||
         (IsStatic ? Files.count("") || Files.count(File) : !Files.empty());
}

/// The side that \p Target is on, unless that is this domain.
std::optional<StringRef>
DomainReader::findOtherSide(const json::Object &Target) const {
  const StringRef Name = textOf(Target, "name");
  const bool IsKnown = Target.getString("side").has_value();
  const StringRef Side = IsKnown ? textOf(Target, "side") : Owners.lookup(Name);
  if (Side == D.Name || (!IsKnown && inCode(Name + Suffix).IsExternalInLibc))
    return std::nullopt;
  return Side;
}

void DomainReader::readPointers() {
  for (const json::Object &Unit : Linked.Summaries)
    for (const json::Object *Target : objectsIn(Unit, "pointers"))
      if (textOf(*Target, "domain") == D.Name && findOtherSide(*Target))
        Out.PointersOut.insert(sourceName(textOf(*Target, "name")));
}

void DomainReader::readCalls() {
  for (const json::Object &Unit : Linked.Summaries)
    for (const json::Object *Function : objectsIn(Unit, "functions")) {
      if (textOf(*Function, "domain") != D.Name ||
          !isLinked(*Function, textOf(Unit, "file")))
        continue;
      const std::string Caller = sourceName(textOf(*Function, "name"));
      if (const uint64_t Sites = countOf(*Function, "indirect"))
        Out.IndirectCalls[Caller] += Sites;

      for (const json::Object *Call : objectsIn(*Function, "calls")) {
        const std::optional<StringRef> Side = findOtherSide(*Call);
        if (!Side)
          continue;
        ByName<Callee> &Calls =
            Side->empty() ? Out.CallsOut : Out.CallsAcross[printable(*Side)];
        Callee &Target = Calls[sourceName(textOf(*Call, "name"))];
        Target.Sites += countOf(*Call, "sites");
        Target.Callers.insert(Caller);
      }
    }
}

void DomainReader::readHelpers() {
  for (const json::Object &Unit : Linked.Records)
    for (const json::Object *Helper : objectsIn(Unit, "helpers"))
      if (const StringRef Name = textOf(*Helper, "name");
          textOf(*Helper, "domain") == D.Name)
        Out.Helpers[sourceName(Name)] = inCode(Name).Size;
}

void DomainReader::readLeaves() {
  for (const json::Object &Unit : Linked.Records)
    for (const json::Object *Leaf : objectsIn(Unit, "leaves"))
      if (textOf(*Leaf, "domain") == D.Name)
        Out.Leaves.insert(sourceName(textOf(*Leaf, "name")));
}

static StringMap<StringRef> findOwners(const Contents &Linked) {
  StringMap<StringRef> Owners;
  for (const json::Object &Unit : Linked.Records)
    for (const json::Object *S : objectsIn(Unit, "symbols")) {
      if (!S->getBoolean("defined").value_or(false))
        continue;
      auto [Owner, IsFirst] = Owners.try_emplace(textOf(*S, "name"));
      if (IsFirst || !S->getBoolean("weak").value_or(false))
        Owner->second = textOf(*S, "domain");
    }
  return Owners;
}

static bool hasEverySummary(const Contents &Linked) {
  const size_t Units = count_if(Linked.Records, [](const json::Object &Unit) {
    return !objectsIn(Unit, "domains").empty();
  });
  return Units != 0 && Linked.Summaries.size() >= Units;
}

/// The link step makes __hive_defences another name for one of the levels.
static StringRef findKernelLevel(const Contents &Linked) {
  const ArrayRef<Symbol> Chosen = Linked.find("__hive_defences");
  for (const StringRef Level : {"strict", "filtered", "unfiltered", "debug"})
    if (const ArrayRef<Symbol> Each = Linked.find("__hive_defences_" + Level);
        !Chosen.empty() && !Each.empty() &&
        Each.front().Address == Chosen.front().Address)
      return Level;
  return "";
}

Expected<Report> Report::read(MemoryBufferRef File, bool Accepted) {
  Expected<Program> P = Program::parse(File.getBuffer());
  if (!P)
    return P.takeError();
  Report R;
  R.Path = printable(File.getBufferIdentifier());
  R.Machine = P->Arch == scan::Machine::AArch64 ? "aarch64" : "x86_64";
  R.Accepted = Accepted;
  R.AcceptsAnyTarget = P->AcceptsAnyTarget;
  R.TrustedCode = P->Trusted.size();
  uint64_t Code = 0, Protected = R.TrustedCode;
  for (const scan::Segment &S : P->Segments)
    Code += S.isExecutable() ? S.Memory.size() : 0;
  for (const scan::Domain &D : P->Domains)
    Protected += D.Code.size();
  R.HostCode = Code - std::min(Code, Protected);

  Contents Linked;
  if (Error E = Linked.read(File.getBuffer()))
    return createStringError("there is no report, because " +
                             toString(std::move(E)));
  R.Kernel = findKernelLevel(Linked);
  const StringMap<StringRef> Owners = findOwners(Linked);
  R.Level = P->Domains.empty() || hasEverySummary(Linked) ? Detail::Calls
                                                          : Detail::Symbols;
  R.Domains.resize(P->Domains.size());
  for (auto [Index, Domain] : enumerate(R.Domains)) {
    DomainReader Reader(*P, Linked, Owners, Index + 1, Domain);
    Reader.readNote();
    if (!Reader.readSymbols())
      R.Level = Detail::Note;
    if (R.Level == Detail::Calls) {
      Reader.readCalls();
      Reader.readPointers();
      Reader.readHelpers();
      Reader.readLeaves();
    }
  }
  return R;
}

std::string Report::describeLack() const {
  switch (Level) {
  case Detail::Note:
    return "The program is stripped, so this lacks entries, calls, helpers and "
           "the private libc's share of each size. Sizes are whole pages.";
  case Detail::Symbols:
    return "The section " HIVE_SUMMARY_SECTION " or " HIVE_RECORD_SECTION
           " is missing or incomplete, so this lacks the domains' own calls "
           "and their helpers. Compile them again.";
  case Detail::Calls:
    break;
  }
  return "";
}

uint64_t DomainReport::indirectSites() const {
  return sum_of(make_second_range(IndirectCalls), uint64_t{0});
}
