//===- Dynamic.h - What the loader is asked to do ---------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_X86_64_DYNAMIC_H
#define HIVE_BINSCAN_X86_64_DYNAMIC_H

#include "binscan/Program.h"

namespace hive::scan::x86 {

struct Relocation {
  uint64_t Address;
  uint32_t Type;
  uint64_t Addend;
};

/// Read as glibc reads it: through the segments, by address.
struct Dynamic {
  static llvm::Expected<Dynamic> parse(const Program &P);

  bool BindsNow = false, HasTextRelocations = false;
  /// Those of DT_RELA, DT_JMPREL and DT_RELR.
  std::vector<Relocation> Relocations;
};

} // namespace hive::scan::x86

#endif
