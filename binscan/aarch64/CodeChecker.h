//===- CodeChecker.h - Applies docs/masks.md to instructions ----*- C++ -*-===//
//
// Each instruction is judged alone, apart from two debts that a run must settle
// before it ends: touching the stack after moving sp, and giving back a
// borrowed register. A jump into the middle of a run can only skip the taking
// on of a debt, so one pass in address order covers every path.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_AARCH64_CODECHECKER_H
#define HIVE_BINSCAN_AARCH64_CODECHECKER_H

#include "Decoder.h"
#include "binscan/Program.h"
#include "binscan/Violation.h"

#include "llvm/ADT/SmallVector.h"

namespace hive::scan::aarch64 {

/// Checks one contiguous piece of one party's code.
class CodeChecker {
public:
  /// \p Owner is null for the host.
  CodeChecker(const Program &P, const Domain *Owner, const Decoder &MC,
              Violations &Found);

  /// Call this for each word in turn, and then finish().
  void check(uint32_t NextWord, uint64_t NextAddress);
  void finish() { endRun(); }

private:
  // These return the reason to refuse the current word, or null.
  const char *checkWord();
  const char *checkMaskedWord();
  const char *checkBranch() const;
  const char *checkAccess(Access A);
  const char *checkAddress(Access A) const;
  const char *checkWrites(RegisterSet Written);
  const char *checkAddressRegisterWrite();
  const char *checkStackPointerWrite();

  bool isBorrowed(unsigned Register) const;
  void giveBack(unsigned Register);
  void endRun();

  const Program &P;
  const Domain *Owner;
  const Decoder &MC;
  Violations &Found;
  const bool UsesBfxil, IsSandbox;
  /// The registers that docs/masks.md calls xA.
  const RegisterSet AddressRegisters;

  uint32_t Word = 0;
  uint64_t Address = 0;

  /// How far sp may have moved since the stack was touched, and from where.
  uint64_t Drift = 0, DriftAddress = 0;

  struct Borrow {
    unsigned Register;
    uint64_t Address;
  };
  llvm::SmallVector<Borrow, 2> Borrows;
};

} // namespace hive::scan::aarch64

#endif
