//===- Access.h - The addressing form of a load or store --------*- C++ -*-===//

#ifndef HIVE_PASSES_MIR_ACCESS_H
#define HIVE_PASSES_MIR_ACCESS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineInstr.h"

#include <optional>

namespace hive {

/// A view of an instruction that reaches memory through a base register.
/// Prefetches and literal loads are not accesses.
class Access {
public:
  enum class Form {
    Bare,       ///< [xN]: atomics and NEON structures.
    Scaled,     ///< [xN, #uimm12 * size]
    Unscaled,   ///< [xN, #simm9]
    Pair,       ///< [xN, #simm7 * size]
    Index32,    ///< [xN, wM, uxtw|sxtw #s]
    Index64,    ///< [xN, xM, lsl|sxtx #s]
    PreIndex,   ///< [xN, #imm]!
    PostIndex,  ///< [xN], #imm
    PostVector, ///< [xN], #size or [xN], xM: NEON structures.
    JumpTable,  ///< Becomes [xN, xM, lsl #2] only when it is printed.
    Unknown,
  };

  static std::optional<Access> of(llvm::MachineInstr &MI);

  llvm::MachineInstr &instr() const { return *MI; }
  Form form() const { return Kind; }
  unsigned baseIndex() const { return BaseIndex; }
  llvm::MachineOperand &base() const { return MI->getOperand(BaseIndex); }
  /// The immediate or the index. A Bare access has none.
  llvm::MachineOperand &offset() const { return MI->getOperand(BaseIndex + 1); }

  /// Log2 of the bytes that one register moves. Not for atomics or structures.
  unsigned log2Size() const;

  /// The constant distance from the base, for the forms without writeback.
  std::optional<int64_t> displacement() const;
  /// Changes the displacement, and the opcode with it. Returns false, and
  /// changes nothing, if no encoding reaches that far.
  bool setDisplacement(int64_t Bytes);

  /// The constant that writeback adds to the base.
  std::optional<int64_t> step() const;

  /// The opcode that moves the same registers in another form, or zero.
  unsigned opcodeFor(Form Other) const;
  /// The form that drops this one's index or writeback.
  Form plainForm() const;

private:
  Access(llvm::MachineInstr &MI, unsigned BaseIndex);

  bool isPair() const;
  /// The "SBW" of LDRSBWui, or the "Q" of STPQpre.
  llvm::StringRef type() const;

  llvm::MachineInstr *MI;
  unsigned BaseIndex;
  Form Kind;
  /// The opcode's name, without the suffix that gives its form.
  llvm::StringRef Stem;
};

/// The address registers of inline assembly's "Q" and "m" operands.
llvm::SmallVector<llvm::MachineOperand *, 2>
asmAddressOperands(llvm::MachineInstr &MI);

/// The address registers of an access or of inline assembly, except for sp and
/// a register that is borrowed from it.
llvm::SmallVector<llvm::MachineOperand *, 2>
basesToMask(llvm::MachineInstr &MI);

} // namespace hive

#endif
