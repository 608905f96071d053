//===- Decoder.cpp - What a repair must know of an instruction ------------===//

#include "driver/ld/repair/Decoder.h"
#include "llvm-c/Target.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace llvm;

namespace hive::repair {

// These are the starts of LLVM's names for opcodes.
static constexpr StringLiteral ForbiddenOpcodes[] = {"WRPKRU", "XRSTOR",
                                                     "WRFSBASE", "WRGSBASE"};
static constexpr StringLiteral StoppingOpcodes[] = {"TRAP", "UD1", "HLT"};
static constexpr StringLiteral PinnedOpcodes[] = {
    // The processor, the kernel or the runtime goes by their addresses.
    "ENDBR", "SYS", "INT", "TRAP", "UD1", "HLT",
    // These may be a trap's reason, a probe, or padding before a branch target.
    "NOOP",
    // These have no form that a stub could use.
    "LOOP", "JECXZ", "JRCXZ", "XBEGIN", "FAR"};

static StringRef initializeTarget() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  return "x86_64-unknown-linux";
}

Decoder::Decoder()
    : MC(initializeTarget(), ""), Whole(MC.registers().getNumRegs()) {
  const MCRegisterInfo &Registers = MC.registers();
  for (unsigned R = RAX; R <= R15; ++R)
    for (MCPhysReg Part : Registers.subregs_inclusive(
             *Registers.getLLVMRegNum(dwarfNumber(Register(R)), /*isEH=*/true)))
      Whole[Part] = Register(R);
}

void Decoder::findRegisters(const MCInst &Inst, Instruction &I) const {
  unsigned StackPointers = 0;
  auto Add = [&](MCRegister Part) {
    if (std::optional<Register> R = Whole[Part.id()]) {
      I.Uses.set(*R);
      StackPointers += *R == RSP;
    }
  };
  for (const MCOperand &Operand : Inst)
    if (Operand.isReg())
      Add(Operand.getReg());
  const MCInstrDesc &Desc = MC.opcodes().get(Inst.getOpcode());
  for_each(Desc.implicit_uses(), Add);
  for_each(Desc.implicit_defs(), Add);
  I.UsesStackPointer = StackPointers > (I.Fields.base() == RSP ? 1 : 0);
}

std::optional<Instruction> Decoder::decode(ArrayRef<uint8_t> Code,
                                           uint64_t Address) const {
  // To LLVM, "lock" and a few other prefixes are instructions of their own.
  MCInst Inst;
  uint64_t Size = 0;
  for (size_t Prefixes = countPrefixes(Code); Size <= Prefixes;) {
    Inst = MCInst();
    uint64_t Part = MC.decode(Code.drop_front(Size), Inst).Size;
    if (!Part)
      return std::nullopt;
    Size += Part;
  }

  StringRef Name = MC.opcodes().getName(Inst.getOpcode());
  auto IsAmong = [&](ArrayRef<StringLiteral> Starts) {
    return any_of(Starts, [&](StringRef S) { return Name.starts_with(S); });
  };
  Instruction I;
  I.Address = Address;
  I.End = Address + Size;
  I.Forbidden = IsAmong(ForbiddenOpcodes);
  I.Pinned = I.Forbidden || IsAmong(PinnedOpcodes);
  if (std::optional<Encoding> Fields = Encoding::parse(Code.take_front(Size)))
    I.Fields = std::move(*Fields);
  else
    I.Pinned = true;
  if (I.Fields.isRipRelative() &&
      is_contained(I.Fields.Prefixes, AddressSizePrefix))
    I.Pinned = true;
  findRegisters(Inst, I);

  const MCInstrDesc &Desc = MC.opcodes().get(Inst.getOpcode());
  if (any_of(Desc.operands(), [](const MCOperandInfo &Operand) {
        return Operand.OperandType == MCOI::OPERAND_PCREL;
      })) {
    I.Target = I.End + I.Fields.Immediate.Value;
    I.Pinned |= I.Fields.Immediate.Size == 2;
  }
  if (Desc.isCall())
    I.Flow = Instruction::Call;
  else if (Desc.isReturn() || IsAmong(StoppingOpcodes))
    I.Flow = Instruction::Stop;
  else if (Desc.isBranch() && Desc.isBarrier())
    I.Flow = Instruction::Jump;
  else if (I.Target)
    I.Flow = Instruction::Conditional;
  return I;
}

} // namespace hive::repair
