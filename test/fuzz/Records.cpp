//===- Records.cpp - Fuzzes what the link reads from an object ------------===//
//
// An input is an ELF file, or else the contents of its record section.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/Inventory.h"
#include "driver/ld/Partition.h"

using namespace llvm;
using namespace hive;

static Error readRecords(StringRef Section) {
  Expected<std::vector<Record>> Records = parseRecords(Section);
  if (!Records)
    return Records.takeError();
  Expected<Partition> Split = mergeRecords(*Records, /*MaskHost=*/false);
  return Split ? checkDomainCount(*Split, "tags") : Split.takeError();
}

static Error readObject(MemoryBufferRef File) {
  using Depth = Inventory::Depth;
  Inventory All;
  for (Depth What : {Depth::Sections, Depth::Symbols, Depth::DynamicSymbols}) {
    Expected<Inventory> Contents = Inventory::read(File, What);
    if (!Contents)
      return Contents.takeError();
    All.merge(*Contents);
    All.RecordText = Contents->RecordText;
  }
  return readRecords(All.RecordText);
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const StringRef Input(Data, Size);
  toString(Input.starts_with("\177ELF") ? readObject({Input, "input"})
                                        : readRecords(Input));
  return 0;
}
