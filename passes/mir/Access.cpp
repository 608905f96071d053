//===- Access.cpp - The addressing form of a load or store ----------------===//

#include "passes/mir/Access.h"

#include "passes/mir/ISA.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace hive;

static const TargetSubtargetInfo &subtargetOf(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget();
}

static StringRef nameOf(const MachineInstr &MI) {
  return subtargetOf(MI).getInstrInfo()->getName(MI.getOpcode());
}

static bool startsWithAny(StringRef Name, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

std::optional<Access> Access::of(MachineInstr &MI) {
  const StringRef Name = nameOf(MI);
  if (Name == "JumpTableDest32")
    return Access(MI, 2);
  // Some loads and stores are not marked as such.
  const MCInstrDesc &Desc = MI.getDesc();
  if (!Desc.mayLoad() && !Desc.mayStore() &&
      !startsWithAny(Name, {"LD", "ST", "CAS", "SWP"}))
    return std::nullopt;
  if (startsWithAny(Name, {"PRF", "RPRF"}))
    return std::nullopt;

  // The base is the last input that could be sp.
  const TargetRegisterInfo &TRI = *subtargetOf(MI).getRegisterInfo();
  for (unsigned I = Desc.getNumOperands(); I-- > Desc.getNumDefs();) {
    const int Class = Desc.operands()[I].RegClass;
    if (Class >= 0 &&
        StringRef(TRI.getRegClassName(TRI.getRegClass(Class))) == "GPR64sp")
      return Access(MI, I);
  }
  return std::nullopt;
}

/// Whether MI handles tags or signed pointers, or belongs to SVE or SME.
static bool isExotic(const MachineInstr &MI) {
  if (MI.isPseudo() ||
      startsWithAny(nameOf(MI), {"LDRA", "LDG", "STG", "STZ", "ST2G"}))
    return true;
  const TargetRegisterInfo &TRI = *subtargetOf(MI).getRegisterInfo();
  return any_of(MI.explicit_operands(), [&](const MachineOperand &Op) {
    return Op.isReg() && Op.getReg().isPhysical() &&
           startsWithAny(TRI.getName(Op.getReg()), {"Z", "P"});
  });
}

Access::Access(MachineInstr &MI, unsigned BaseIndex)
    : MI(&MI), BaseIndex(BaseIndex), Kind(Form::Unknown), Stem(nameOf(MI)) {
  const bool Writeback =
      MI.getDesc().getOperandConstraint(BaseIndex, MCOI::TIED_TO) >= 0;
  const bool HasOffset = BaseIndex + 1 < MI.getDesc().getNumOperands();
  if (Stem == "JumpTableDest32")
    Kind = Form::JumpTable;
  else if (isExotic(MI))
    Kind = Form::Unknown;
  else if (!HasOffset)
    Kind = Writeback ? Form::Unknown : Form::Bare;
  else if (Stem.consume_back("_POST"))
    Kind = Form::PostVector;
  else if (Stem.consume_back("pre"))
    Kind = Form::PreIndex;
  else if (Stem.consume_back("post"))
    Kind = Form::PostIndex;
  else if (Stem.consume_back("roW"))
    Kind = Form::Index32;
  else if (Stem.consume_back("roX"))
    Kind = Form::Index64;
  else if (Stem.consume_back("ui"))
    Kind = Form::Scaled;
  else if (Stem.consume_back("i") && !Writeback)
    Kind = isPair() ? Form::Pair : Form::Unscaled;
}

bool Access::isPair() const {
  return startsWithAny(Stem.drop_front(2), {"P", "NP"});
}

StringRef Access::type() const {
  StringRef Type = Stem.drop_front(2);
  for (StringRef Family : {"R", "UR", "P", "NP"})
    if (Type.consume_front(Family))
      return Type;
  return "";
}

unsigned Access::log2Size() const {
  // A leading S is a sign extension, unless it is the whole type.
  StringRef Type = type();
  if (Type.size() > 1)
    Type.consume_front("S");
  return StringSwitch<unsigned>(Type.take_front())
      .Case("B", 0)
      .Case("H", 1)
      .Cases({"W", "S"}, 2)
      .Case("Q", 4)
      .Default(3);
}

std::optional<int64_t> Access::displacement() const {
  if (Kind == Form::Bare)
    return 0;
  if (Kind == Form::Unknown || !offset().isImm())
    return std::nullopt;
  if (Kind == Form::Unscaled)
    return offset().getImm();
  if (Kind == Form::Scaled || Kind == Form::Pair)
    return offset().getImm() * (1 << log2Size());
  return std::nullopt;
}

bool Access::setDisplacement(int64_t Bytes) {
  if (Kind == Form::Bare)
    return Bytes == 0;
  auto Encode = [&](Form New, int64_t Immediate) {
    const unsigned Opcode = opcodeFor(New);
    if (!Opcode)
      return false;
    MI->setDesc(subtargetOf(*MI).getInstrInfo()->get(Opcode));
    offset().setImm(Immediate);
    *this = Access(*MI, BaseIndex);
    return true;
  };
  const int64_t Size = 1 << log2Size(), Units = Bytes / Size;
  const bool Aligned = Bytes % Size == 0;
  if (Kind == Form::Pair)
    return Aligned && isInt<7>(Units) && Encode(Form::Pair, Units);
  return (Aligned && isUInt<12>(Units) && Encode(Form::Scaled, Units)) ||
         (isInt<9>(Bytes) && Encode(Form::Unscaled, Bytes));
}

/// The bytes that a structure access moves, from a name such as LD2Twov8h
/// (whole registers), LD3Rv4s (replicated) or ST4i16 (one lane).
static int64_t structureBytes(StringRef Name) {
  const int64_t Members = Name[2] - '0';
  StringRef Shape = Name.drop_front(3);
  unsigned Number = 0;
  if (Shape.consume_front("i") && !Shape.getAsInteger(10, Number))
    return Members * Number / 8;
  const int64_t Element = 1 << StringRef("bhsd").find(Shape.back());
  if (Shape.starts_with("R"))
    return Members * Element;
  auto [Registers, Lanes] = Shape.split('v');
  Lanes.consumeInteger(10, Number);
  return Element * Number *
         StringSwitch<int64_t>(Registers)
             .Case("One", 1)
             .Case("Two", 2)
             .Case("Three", 3)
             .Default(4);
}

std::optional<int64_t> Access::step() const {
  if (Kind == Form::PreIndex || Kind == Form::PostIndex)
    return offset().getImm() * (isPair() ? 1 << log2Size() : 1);
  if (Kind == Form::PostVector &&
      offset().getReg() == ISA::get(subtargetOf(*MI)).XZR)
    return structureBytes(Stem);
  return std::nullopt;
}

unsigned Access::opcodeFor(Form Other) const {
  if (Other == Kind)
    return MI->getOpcode();
  const ISA &A64 = ISA::get(subtargetOf(*MI));
  if (Kind == Form::PostVector)
    return Other == Form::Bare ? A64.findOpcode(Stem) : 0;
  if (isPair())
    return Other == Form::Pair ? A64.findOpcode(Stem + "i") : 0;
  if (Kind == Form::Bare || type().empty())
    return 0;

  const StringRef Verb = Stem.take_front(2);
  switch (Other) {
  case Form::Scaled:
    return A64.findOpcode(Verb + "R" + type() + "ui");
  case Form::Unscaled:
    return A64.findOpcode(Verb + "UR" + type() + "i");
  case Form::Index32:
    return A64.findOpcode(Verb + "R" + type() + "roW");
  case Form::Index64:
    return A64.findOpcode(Verb + "R" + type() + "roX");
  default:
    return 0;
  }
}

Access::Form Access::plainForm() const {
  if (Kind == Form::PostVector)
    return Form::Bare;
  return isPair() ? Form::Pair : Form::Unscaled;
}

SmallVector<MachineOperand *, 2> hive::asmAddressOperands(MachineInstr &MI) {
  SmallVector<MachineOperand *, 2> Found;
  if (!MI.isInlineAsm())
    return Found;
  for (unsigned I = InlineAsm::MIOp_FirstOperand;
       I < MI.getNumOperands() && MI.getOperand(I).isImm();) {
    const InlineAsm::Flag Flag(MI.getOperand(I).getImm());
    if (Flag.isMemKind() && MI.getOperand(I + 1).isReg())
      Found.push_back(&MI.getOperand(I + 1));
    I += 1 + Flag.getNumOperandRegisters();
  }
  return Found;
}

SmallVector<MachineOperand *, 2> hive::basesToMask(MachineInstr &MI) {
  SmallVector<MachineOperand *, 2> Bases = asmAddressOperands(MI);
  if (const std::optional<Access> A = Access::of(MI))
    Bases.push_back(&A->base());
  const ISA &A64 = ISA::get(subtargetOf(MI));
  erase_if(Bases, [&](const MachineOperand *Base) {
    return Base->getReg() == A64.SP || Base->getReg() == A64.Address[0];
  });
  return Bases;
}
