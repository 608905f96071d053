//===- Image.cpp - A linked program, and its functions --------------------===//

#include "driver/ld/repair/Image.h"
#include "binscan/x86_64/Forbidden.h"
#include "driver/ld/repair/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFDataExtractor.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using object::ELF64LE;
using object::ELF64LEFile;

namespace hive::repair {

/// Calls \p Visit with each symbol in .symtab, and its name.
static Error
visitSymbols(StringRef File,
             function_ref<void(const ELF64LE::Sym &, StringRef)> Visit) {
  Expected<ELF64LEFile> Elf = ELF64LEFile::create(File);
  if (!Elf)
    return Elf.takeError();
  ELF64LE::ShdrRange Headers;
  if (Error E = Elf->sections().moveInto(Headers))
    return E;
  for (const ELF64LE::Shdr &Header : Headers) {
    if (Header.sh_type != ELF::SHT_SYMTAB)
      continue;
    ELF64LE::SymRange Table;
    StringRef Names, Name;
    if (Error E = Elf->symbols(&Header).moveInto(Table))
      return E;
    if (Error E = Elf->getStringTableForSymtab(Header).moveInto(Names))
      return E;
    for (const ELF64LE::Sym &Sym : Table) {
      if (Error E = Sym.getName(Names).moveInto(Name))
        return E;
      Visit(Sym, Name);
    }
  }
  return Error::success();
}

bool Image::hasAllSymbols(StringRef File) {
  bool Found = false;
  consumeError(visitSymbols(File, [&](const ELF64LE::Sym &Sym, StringRef) {
    Found |= Sym.getType() == ELF::STT_FILE;
  }));
  return Found;
}

Error Image::readSections(StringRef File) {
  Expected<ELF64LEFile> Elf = ELF64LEFile::create(File);
  if (!Elf)
    return Elf.takeError();
  HasFixedAddress = Elf->getHeader().e_type == ELF::ET_EXEC;
  ELF64LE::ShdrRange Headers;
  if (Error E = Elf->sections().moveInto(Headers))
    return E;
  for (const ELF64LE::Shdr &Header : Headers) {
    if (!(Header.sh_flags & ELF::SHF_ALLOC) ||
        Header.sh_type == ELF::SHT_NOBITS)
      continue;
    StringRef Name;
    if (Error E = Elf->getSectionName(Header).moveInto(Name))
      return E;
    if (Error E = Elf->getSectionContents(Header).takeError())
      return E;
    Sections.push_back({{Name, Header.sh_addr, Header.sh_addr + Header.sh_size},
                        Header.sh_offset,
                        (Header.sh_flags & ELF::SHF_EXECINSTR) != 0});
  }
  return Error::success();
}

Error Image::readSymbols(StringRef Twin) {
  Error E = visitSymbols(Twin, [&](const ELF64LE::Sym &Sym, StringRef Name) {
    const Section *Home = sectionAt(Sym.st_value);
    uint8_t Type = Sym.getType();
    if (Home && Home->IsCode && Sym.isDefined() && !Sym.isAbsolute() &&
        Type != ELF::STT_TLS && Type != ELF::STT_SECTION)
      Symbols.push_back({{Name, Sym.st_value,
                          std::min(Sym.st_value + Sym.st_size, Home->End)},
                         Type == ELF::STT_FUNC || Type == ELF::STT_GNU_IFUNC});
  });
  llvm::sort(Symbols, [](const Symbol &A, const Symbol &B) {
    return std::tie(A.Start, A.Name) < std::tie(B.Start, B.Name);
  });
  return E;
}

Error Image::readFrames() {
  for (const Section &S : Sections) {
    if (S.Name != ".eh_frame")
      continue;
    DWARFDebugFrame Table(Triple::x86_64, /*IsEH=*/true, S.Start);
    if (Error E = Table.parse(DWARFDataExtractor(
            original(S.Start), /*IsLittleEndian=*/true, sizeof(uint64_t))))
      return E;
    for (const dwarf::FrameEntry &Entry : Table.entries())
      if (const auto *FDE = dyn_cast<dwarf::FDE>(&Entry)) {
        uint64_t Code = FDE->getInitialLocation();
        uint64_t Own = S.Start + FDE->getOffset();
        Frames.push_back({{"", Code, Code + FDE->getAddressRange()},
                          {"", Own, Own + sizeof(uint32_t) + FDE->getLength()},
                          FDE->getLSDAAddress().has_value()});
      }
  }
  return Error::success();
}

Expected<Image> Image::parse(StringRef File, StringRef Twin) {
  Image Program;
  Program.Original = arrayRefFromStringRef(File);
  Program.Changed = Program.Original;
  if (Error E = Program.readSections(File))
    return E;
  if (Error E = Program.readSymbols(Twin))
    return E;
  if (Error E = Program.readFrames())
    return E;
  return Program;
}

template <typename T>
static const T *findAround(const std::vector<T> &Extents, uint64_t Address) {
  auto It = find_if(Extents, [&](const T &E) { return E.contains(Address); });
  return It == Extents.end() ? nullptr : &*It;
}

const Image::Section *Image::sectionAt(uint64_t Address) const {
  return findAround(Sections, Address);
}

const Image::Frame *Image::frameAt(uint64_t Address) const {
  return findAround(Frames, Address);
}

const Image::Symbol *Image::findSymbol(StringRef Name) const {
  auto It = find_if(Symbols, [&](const Symbol &S) { return S.Name == Name; });
  return It == Symbols.end() ? nullptr : &*It;
}

bool Image::isCalled(uint64_t Address) const {
  for (const Section &S : Sections) {
    ArrayRef<uint8_t> Code = original(S.Start);
    for (size_t End = BranchSize; S.IsCode && End <= Code.size(); ++End)
      if (Code[End - BranchSize] == CallRel32 &&
          support::endian::read32le(&Code[End - 4]) ==
              uint32_t(Address - S.Start - End))
        return true;
  }
  return false;
}

std::optional<Extent> Image::functionAt(uint64_t Address) const {
  const Section *Home = sectionAt(Address);
  if (!Home || !Home->IsCode)
    return std::nullopt;
  if (Home->Name == ".plt" || Home->Name == ".plt.sec" || Home->Name == ".iplt")
    return *Home;
  for (const Symbol &S : Symbols)
    if (S.IsFunction && S.contains(Address))
      return S;
  // An archive may have been stripped of its static functions' names.
  if (const Frame *F = frameAt(Address))
    return *F;

  // Assembly may give a function neither a size nor an FDE, nor even a type.
  auto Next = partition_point(
      Symbols, [&](const Symbol &S) { return S.Start <= Address; });
  uint64_t End =
      Next == Symbols.end() ? Home->End : std::min(Next->Start, Home->End);
  for (const Symbol &S : reverse(make_range(Symbols.begin(), Next))) {
    if (S.Start != std::prev(Next)->Start || !Home->contains(S.Start))
      break;
    if (S.size() == 0 && (S.IsFunction || isCalled(S.Start)))
      return Extent{S.Name, S.Start, End};
  }
  return std::nullopt;
}

ArrayRef<uint8_t> Image::slice(ArrayRef<uint8_t> File, uint64_t Address) const {
  const Section *Home = sectionAt(Address);
  if (!Home)
    return {};
  return File.slice(Home->Offset + Address - Home->Start, Home->End - Address);
}

ArrayRef<uint8_t> Image::original(uint64_t Address) const {
  return slice(Original, Address);
}

ArrayRef<uint8_t> Image::current(uint64_t Address) const {
  return slice(Changed, Address);
}

bool Image::isForbidden(uint64_t Start, uint64_t End) const {
  // A sequence can run into the next section.
  uint64_t Offset = current(Start).data() - Changed.data();
  uint64_t Before = std::min<uint64_t>(Offset, scan::x86::MaxSequenceSize);
  ArrayRef<uint8_t> Around =
      contents()
          .drop_front(Offset - Before)
          .take_front(Before + End - Start + scan::x86::MaxSequenceSize);
  return any_of(scan::x86::findForbidden(Around, Start - Before),
                [&](const scan::x86::Sequence &S) {
                  return S.Start < End && Start < S.End;
                });
}

void Image::write(uint64_t Address, ArrayRef<uint8_t> Data) {
  copy(Data, Changed.begin() + (current(Address).data() - Changed.data()));
}

bool Image::tryWrite(uint64_t Address, ArrayRef<uint8_t> Code) {
  std::vector<uint8_t> Old = current(Address).take_front(Code.size());
  write(Address, Code);
  if (!isForbidden(Address, Address + Code.size()))
    return true;
  write(Address, Old);
  return false;
}

} // namespace hive::repair
