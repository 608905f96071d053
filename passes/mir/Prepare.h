//===- Prepare.h - What the machine passes need from the IR -----*- C++ -*-===//
//
// The machine passes make a function follow docs/masks.md. Its attributes say
// whether they should, and prepareForMasking sets up the code generator so
// that they can.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_MIR_PREPARE_H
#define HIVE_PASSES_MIR_PREPARE_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace hive {

enum class MaskScheme { None, Tuned, Bfxil };

/// Reads "hive-domain", "hive-masks" and "hive-masked-host".
struct MaskPolicy {
  explicit MaskPolicy(const llvm::Function &F);

  bool isMasked() const { return Scheme != MaskScheme::None; }
  /// Only a domain has its branches and its stack pointer confined.
  bool isDomain() const { return !Domain.empty(); }

  llvm::StringRef Domain;
  bool IsSandbox;
  MaskScheme Scheme = MaskScheme::None;
};

/// Reserves the registers of F's scheme, and turns off whatever the code
/// generator would otherwise emit that cannot be masked. Does nothing to a
/// function that is not masked, and nothing more when called again.
void prepareForMasking(llvm::Function &F);

} // namespace hive

#endif
