//===- Dynamic.cpp - What the loader is asked to do -----------------------===//

#include "Dynamic.h"

#include <cstring>
#include <map>

using namespace llvm;
using namespace llvm::ELF;
using namespace hive::scan;
using namespace hive::scan::x86;

using TagMap = std::map<int64_t, uint64_t>;

/// Copies, since nothing in the file need be aligned.
template <typename T>
static Expected<std::vector<T>> readArray(const Program &P, uint64_t Address,
                                          uint64_t Size) {
  if (!Size)
    return std::vector<T>();
  std::optional<StringRef> Bytes;
  if (Address < AddressLimit && Size < AddressLimit && Size % sizeof(T) == 0)
    Bytes = P.initialBytes({Address, Address + Size});
  if (!Bytes)
    return createStringError(
        "file is damaged: a table for the loader is not in the file");
  std::vector<T> Array(Size / sizeof(T));
  std::memcpy(Array.data(), Bytes->data(), Bytes->size());
  return Array;
}

static Expected<TagMap> readTags(const Program &P) {
  auto Entries = readArray<Elf64_Dyn>(P, P.Dynamic.Start, P.Dynamic.size());
  if (!Entries)
    return Entries.takeError();
  TagMap Tags;
  for (const Elf64_Dyn &Entry : *Entries) {
    if (Entry.d_tag == DT_NULL)
      return Tags;
    Tags[Entry.d_tag] = Entry.d_un.d_val;
  }
  // The loader would read on.
  return createStringError("file is damaged: the dynamic segment has no end");
}

static Error readRela(const Program &P, uint64_t Address, uint64_t Size,
                      std::vector<Relocation> &Relocations) {
  auto Entries = readArray<Elf64_Rela>(P, Address, Size);
  if (!Entries)
    return Entries.takeError();
  for (const Elf64_Rela &R : *Entries)
    if (R.getType() != R_X86_64_NONE)
      Relocations.push_back({R.r_offset, R.getType(), uint64_t(R.r_addend)});
  return Error::success();
}

/// An even entry is an address. An odd one is a bitmap of the 63 words that
/// come next. Each word is its own addend.
static Error readRelr(const Program &P, uint64_t Address, uint64_t Size,
                      std::vector<Relocation> &Relocations) {
  auto Entries = readArray<uint64_t>(P, Address, Size);
  if (!Entries)
    return Entries.takeError();
  uint64_t Next = 0;
  for (uint64_t Entry : *Entries) {
    bool IsBitmap = Entry & 1;
    uint64_t At = IsBitmap ? Next : Entry;
    Next = At + (IsBitmap ? 63 : 1) * sizeof(uint64_t);
    for (uint64_t Bits = IsBitmap ? Entry >> 1 : 1; Bits;
         Bits >>= 1, At += sizeof(uint64_t)) {
      if (!(Bits & 1))
        continue;
      // One entry stands for 63, but a linker relocates no word twice.
      if (Relocations.size() == P.File.size() / sizeof(uint64_t))
        return createStringError(
            "file is damaged: it has more relocations than words");
      auto Addend = readArray<uint64_t>(P, At, sizeof(uint64_t));
      if (!Addend)
        return Addend.takeError();
      Relocations.push_back({At, R_X86_64_RELATIVE, Addend->front()});
    }
  }
  return Error::success();
}

Expected<Dynamic> Dynamic::parse(const Program &P) {
  Dynamic D;
  if (P.Dynamic.empty())
    return D;
  Expected<TagMap> Read = readTags(P);
  if (!Read)
    return Read.takeError();
  TagMap &Tags = *Read;
  D.BindsNow = Tags.count(DT_BIND_NOW) || (Tags[DT_FLAGS] & DF_BIND_NOW) ||
               (Tags[DT_FLAGS_1] & DF_1_NOW);
  D.HasTextRelocations =
      Tags.count(DT_TEXTREL) || (Tags[DT_FLAGS] & DF_TEXTREL);
  if (Error E = readRelr(P, Tags[DT_RELR], Tags[DT_RELRSZ], D.Relocations))
    return E;
  if (Error E = readRela(P, Tags[DT_RELA], Tags[DT_RELASZ], D.Relocations))
    return E;
  if (Error E = readRela(P, Tags[DT_JMPREL], Tags[DT_PLTRELSZ], D.Relocations))
    return E;
  return D;
}
