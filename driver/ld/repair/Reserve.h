//===- Reserve.h - Room for a party's stubs ---------------------*- C++ -*-===//
//
// A reserve comes from an object that is added to the link: a function filled
// with int3, whose FDE is filled with DW_CFA_nop. So it needs nothing of the
// linker script, and the unwinder's index covers it.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_REPAIR_RESERVE_H
#define HIVE_DRIVER_LD_REPAIR_RESERVE_H

#include "driver/ld/repair/Image.h"
#include "driver/ld/repair/Stub.h"
#include <map>

namespace hive::repair {

/// Bytes of stubs for each domain, and under "" for the host.
using ReserveSizes = std::map<std::string, uint64_t>;

/// The source of the object.
std::string reserveAssembly(const ReserveSizes &Sizes);

class Reserve {
public:
  /// It has no room if \p Domain was given no reserve.
  Reserve(Image &Program, llvm::StringRef Domain);

  /// The first address that is free.
  uint64_t next() const { return Code.Start; }
  bool hasRoom(const Stub &S) const;
  /// Takes the room of \p S, whose code has been written, and describes it to
  /// unwinders.
  void commit(const Stub &S);

private:
  std::string describe(const Stub &S) const;

  Image &Program;
  /// What is still free.
  Extent Code;
  std::optional<Extent> Unwind;
  UnwindRow LastRow;
};

} // namespace hive::repair

#endif
