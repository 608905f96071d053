//===- Program.cpp - Reads the program headers and the Hive note ----------===//

#include "Program.h"

#include "Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

#include <cstring>

using namespace llvm;
using namespace hive;
using namespace hive::scan;

using ELFFile = object::ELF64LEFile;

static_assert(endianness::native == endianness::little,
              "the structures of hive_format.h are copied as they are");

constexpr size_t MaxNameLength = 256;

static Error truncated(const Twine &What) {
  return createStringError("file is truncated: it ends before " + What);
}

static Error damaged(const Twine &Why) {
  return createStringError("file is damaged: " + Why);
}

static bool fits(uint64_t Start, uint64_t Size, uint64_t Limit) {
  return Start <= Limit && Size <= Limit - Start;
}

static Expected<ELFFile> openELF(StringRef File) {
  if (!File.starts_with(ELF::ElfMagic))
    return createStringError("not an ELF file");
  if (File.size() < sizeof(ELFFile::Elf_Ehdr))
    return truncated("the end of the ELF header");
  Expected<ELFFile> Object = ELFFile::create(File);
  if (!Object)
    return Object;

  const ELFFile::Elf_Ehdr &H = Object->getHeader();
  if (H.getFileClass() != ELF::ELFCLASS64 ||
      H.getDataEncoding() != ELF::ELFDATA2LSB)
    return createStringError("not a 64-bit little-endian ELF file");
  if (H.e_machine != ELF::EM_AARCH64 && H.e_machine != ELF::EM_X86_64)
    return createStringError("file is for another machine (" +
                             ELF::convertEMachineToArchName(H.e_machine) +
                             "), not AArch64 or x86-64");
  if (H.e_type == ELF::ET_REL)
    return createStringError("an object file, not a program: link it first");
  if (H.e_type != ELF::ET_EXEC && H.e_type != ELF::ET_DYN)
    return createStringError("not a program or a shared library");
  if (H.e_machine == ELF::EM_AARCH64 && H.e_type != ELF::ET_EXEC)
    return createStringError("not a position-dependent executable, which is "
                             "what hive-cc links for AArch64");

  if (H.e_phnum > MaxProgramHeaders)
    return overLimit(Twine(MaxProgramHeaders) + " program headers");
  if (H.e_phoff % alignof(uint64_t))
    return damaged("bad table of program headers");
  if (!fits(H.e_phoff, uint64_t(H.e_phnum) * H.e_phentsize, File.size()))
    return truncated("the end of the program headers");
  if (!fits(H.e_shoff, uint64_t(H.e_shnum) * H.e_shentsize, File.size()))
    return truncated("the end of the section headers");
  return Object;
}

static Error findNote(const ELFFile &Object, const ELFFile::Elf_Phdr &Header,
                      Program &P) {
  if (Header.p_offset % alignof(uint32_t))
    return damaged("a note is not aligned");
  if (Header.p_filesz > MaxNoteSegmentSize)
    return overLimit(Twine(MaxNoteSegmentSize >> 20) +
                     " MiB for a segment of notes");
  unsigned Found = !P.NoteBytes.empty();
  Error Failure = Error::success();
  for (const ELFFile::Elf_Note &Note : Object.notes(Header, Failure)) {
    if (Note.getName() != HIVE_NOTE_NAME || Note.getType() != HIVE_NOTE_TYPE)
      continue;
    StringRef Bytes =
        Note.getDescAsStringRef(std::max<size_t>(Header.p_align, 4));
    if (Bytes.empty())
      continue;
    ++Found;
    uint64_t Offset = Bytes.data() - P.File.data();
    uint64_t Address = Header.p_vaddr + (Offset - Header.p_offset);
    P.Note = {Address, Address + Bytes.size()};
    P.NoteBytes = Bytes;
  }
  if (Failure)
    return damaged(toString(std::move(Failure)));
  if (Found > 1)
    return damaged("it has more than one Hive note");
  return Error::success();
}

static Error readHeader(const ELFFile &Object, const ELFFile::Elf_Phdr &H,
                        Program &P) {
  P.HasInterpreter |= H.p_type == ELF::PT_INTERP;
  if (H.p_type == ELF::PT_GNU_STACK) {
    P.DeclaresStack = true;
    P.HasExecutableStack |= (H.p_flags & ELF::PF_X) != 0;
  }
  if (!is_contained({ELF::PT_LOAD, ELF::PT_NOTE, ELF::PT_DYNAMIC,
                     ELF::PT_GNU_RELRO, ELF::PT_TLS},
                    H.p_type))
    return Error::success();

  if (H.p_filesz && !fits(H.p_offset, H.p_filesz, P.File.size()))
    return truncated("the end of the segment at 0x" + utohexstr(H.p_vaddr));
  if (!fits(H.p_vaddr, H.p_memsz, AddressLimit) || H.p_filesz > H.p_memsz)
    return damaged("a segment has an impossible address or size");

  // Where a header is repeated, the loader too takes the last.
  Range Memory{H.p_vaddr, H.p_vaddr + H.p_memsz};
  switch (H.p_type) {
  case ELF::PT_NOTE:
    return findNote(Object, H, P);
  case ELF::PT_DYNAMIC:
    if (Memory.empty())
      return damaged("the dynamic segment is empty");
    P.Dynamic = Memory;
    break;
  case ELF::PT_GNU_RELRO:
    P.Relro = Memory;
    break;
  case ELF::PT_TLS:
    P.HostThreadLocals = {H.p_vaddr, H.p_vaddr + H.p_filesz};
    break;
  case ELF::PT_LOAD:
    if (!Memory.empty())
      P.Segments.push_back({Memory, H.p_offset, H.p_filesz,
                            H.p_flags & (ELF::PF_R | ELF::PF_W | ELF::PF_X)});
    // Loaders round its start down and its end up, and map what lies between.
    else if (Memory.Start % P.pageSize())
      return damaged("an empty segment would map a page of the file");
  }
  return Error::success();
}

static Error readHeaders(const ELFFile &Object, Program &P) {
  auto Headers = Object.program_headers();
  if (!Headers)
    return damaged(toString(Headers.takeError()));
  for (const ELFFile::Elf_Phdr &H : *Headers)
    if (Error E = readHeader(Object, H, P))
      return E;
  sort(P.Segments, [](const Segment &A, const Segment &B) {
    return A.Memory.Start < B.Memory.Start;
  });
  return Error::success();
}

static Expected<std::string> readName(const Program &P, uint64_t Address) {
  std::string Name;
  for (; Address < AddressLimit && Name.size() < MaxNameLength; ++Address) {
    std::optional<StringRef> Byte = P.constantBytes({Address, Address + 1});
    if (!Byte || (Byte->front() && !isPrint(Byte->front())))
      break;
    if (!Byte->front())
      return Name;
    Name += *Byte;
  }
  if (Name.size() == MaxNameLength)
    return Name + "...";
  return damaged("a domain's name is not a constant string");
}

static Range windowOf(Machine Arch, Range Code) {
  if (Arch == Machine::X86_64)
    return Code;
  constexpr uint64_t Size = uint64_t(1) << HIVE_WINDOW_BITS;
  uint64_t Start = alignDown(Code.Start, Size);
  return {Start, Start + Size};
}

static Error readNote(Program &P) {
  bool HasMasks = P.Arch == Machine::AArch64;
  if (P.NoteBytes.empty())
    return createStringError(
        Twine("no Hive note: it was not linked by hive-cc") +
        (HasMasks ? "" : ", or has no domain"));
  hive_image Image{};
  std::memcpy(&Image, P.NoteBytes.data(),
              std::min(sizeof Image, P.NoteBytes.size()));
  if (Image.version != HIVE_FORMAT_VERSION)
    return createStringError(
        "its Hive note has version " + Twine(Image.version) +
        ", but this scanner reads " + Twine(HIVE_FORMAT_VERSION));
  if (Image.domain_count > HIVE_MAX_DOMAINS ||
      P.NoteBytes.size() !=
          sizeof Image + Image.domain_count * sizeof(hive_image_domain))
    return damaged("the Hive note's size does not match its domains");
  if (Image.flags &
      ~(HIVE_IMAGE_SURVEY | HIVE_IMAGE_RECOVERS | HIVE_IMAGE_ANY_TARGET |
        (HasMasks ? HIVE_IMAGE_MASKED_HOST : 0)))
    return damaged("the Hive note has unknown flags");

  bool RangesAreValid = true;
  auto ToRange = [&](hive_range R) {
    RangesAreValid &= R.start <= R.end && R.end <= AddressLimit;
    return Range{R.start, R.end};
  };
  P.HasMaskedHost = Image.flags & HIVE_IMAGE_MASKED_HOST;
  P.IsSurvey = Image.flags & HIVE_IMAGE_SURVEY;
  P.AcceptsAnyTarget = Image.flags & HIVE_IMAGE_ANY_TARGET;
  P.Trusted = ToRange(Image.trusted);
  P.Doors = ToRange(Image.doors);
  P.Routes = ToRange(Image.routes);
  P.Unwind = ToRange(Image.unwind);
  P.NoteSelf = Image.self;
  P.Gates.assign(std::begin(Image.gates), std::end(Image.gates));

  for (uint64_t I = 0; I != Image.domain_count; ++I) {
    hive_image_domain D;
    std::memcpy(&D, P.NoteBytes.data() + sizeof Image + I * sizeof D, sizeof D);
    Expected<std::string> Name = readName(P, D.name);
    if (!Name)
      return Name.takeError();
    // A flag could call for rules that this scanner does not have.
    if ((D.flags & ~HIVE_DOMAIN_FLAGS) ||
        (D.masks != HIVE_MASKS_TUNED && D.masks != HIVE_MASKS_BFXIL))
      return damaged("domain " + *Name + " has unknown flags or masks");
    P.Domains.push_back({*Name, "domain " + *Name, D.masks == HIVE_MASKS_BFXIL,
                         (D.flags & HIVE_DOMAIN_INSTANCES) != 0,
                         (D.flags & HIVE_DOMAIN_SANDBOX) != 0, ToRange(D.code),
                         ToRange(D.data), ToRange(D.bss),
                         ToRange(D.thread_locals),
                         windowOf(P.Arch, ToRange(D.code))});
  }
  if (!RangesAreValid)
    return damaged("the Hive note has an impossible range");
  return Error::success();
}

Expected<Program> Program::parse(StringRef File, FileKind Kind) {
  Expected<ELFFile> Object = openELF(File);
  if (!Object)
    return Object.takeError();
  Program P;
  P.File = File;
  P.Kind = Kind;
  const ELFFile::Elf_Ehdr &H = Object->getHeader();
  P.Arch = H.e_machine == ELF::EM_AARCH64 ? Machine::AArch64 : Machine::X86_64;
  P.Entry = H.e_entry;
  P.IsPositionIndependent = H.e_type == ELF::ET_DYN;
  if (Kind == FileKind::Library && !P.IsPositionIndependent)
    return createStringError("not an x86-64 shared library");
  if (Error E = readHeaders(*Object, P))
    return E;
  if (Kind == FileKind::Program)
    if (Error E = readNote(P))
      return E;
  return P;
}

Range Program::pages(Range R) const {
  if (R.empty())
    return R;
  return {alignDown(R.Start, pageSize()), alignTo(R.End, pageSize())};
}

const Segment *Program::segmentOf(Range R) const {
  auto Next = partition_point(
      Segments, [&](const Segment &S) { return S.Memory.Start <= R.Start; });
  if (Next == Segments.begin() || !std::prev(Next)->Memory.contains(R))
    return nullptr;
  return &*std::prev(Next);
}

const Domain *Program::domainAt(uint64_t Address) const {
  for (const Domain &D : Domains)
    if (D.Window.contains(Address))
      return &D;
  return nullptr;
}

std::optional<StringRef> Program::initialBytes(Range R) const {
  const Segment *S = segmentOf(R);
  if (!S || R.End - S->Memory.Start > S->FileSize)
    return std::nullopt;
  return File.substr(S->Offset + (R.Start - S->Memory.Start), R.size());
}

std::optional<StringRef> Program::constantBytes(Range R) const {
  const Segment *S = segmentOf(R);
  return S && S->isReadOnly() ? initialBytes(R) : std::nullopt;
}

std::vector<CodeRun> Program::executableRuns() const {
  std::vector<CodeRun> Runs;
  for (const Segment &S : Segments) {
    if (!S.isExecutable() || !S.FileSize)
      continue;
    Range Pages = pages({S.Memory.Start, S.Memory.Start + S.FileSize});
    if (Runs.empty() || Runs.back().Pages.End != Pages.Start)
      Runs.push_back({Pages, {}});
    CodeRun &Run = Runs.back();
    Run.Pages.End = Pages.End;
    StringRef Part = File.substr(alignDown(S.Offset, pageSize()), Pages.size());
    Run.Bytes.insert(Run.Bytes.end(), Part.bytes_begin(), Part.bytes_end());
    // The rest of the file's last page reads as zeros.
    Run.Bytes.resize(Run.Pages.size());
  }
  return Runs;
}

const CodeRun &hive::scan::runAt(ArrayRef<CodeRun> Runs, uint64_t Address) {
  return *partition_point(
      Runs, [&](const CodeRun &Run) { return Run.Pages.End <= Address; });
}
