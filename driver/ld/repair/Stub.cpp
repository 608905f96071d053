//===- Stub.cpp - Code that stands in for moved instructions --------------===//
//
// A new address is enough to change an offset, and a nop parts two neighbours.
// A constant or an address that spells a forbidden sequence itself is put
// together in a borrowed register:
//
//                                   lea   -128(%rsp), %rsp     the red zone
//                                   push  %rsi
//                                   mov   $0xef010f-K, %esi
//   lock addl $0xef010f, (%rdi)     lea   K(%rsi), %esi
//                                   lock add %esi, (%rdi)
//                                   pop   %rsi
//                                   lea   128(%rsp), %rsp
//
// Nothing that is added touches the flags, nothing lives below the red zone
// where a signal would destroy it, and the access is still one instruction.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/repair/Stub.h"
#include "binscan/x86_64/Forbidden.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace hive::repair {
namespace {

enum Opcodes : uint8_t {
  Push = 0x50,
  Pop = 0x58,
  PushImm = 0x68,
  MultiplyImm = 0x69,
  ArithmeticImm = 0x81,
  Test = 0x85,
  Store = 0x89,
  Load = 0x8b,
  Lea = 0x8d,
  TestAccumulator = 0xa9,
  MoveToRegister = 0xb8,
  MoveImm = 0xc7,
  TestImm = 0xf7,
};

constexpr unsigned RedZone = 128, Slot = 8;

/// One way to encode an instruction again.
struct Recipe {
  bool NewImmediate, NewAddress;
  /// Chooses K and the registers.
  unsigned Seed;

  int64_t k() const { return int64_t(Seed + 1) * 0x01030507; }
};

class Builder {
public:
  explicit Builder(uint64_t Start) : Start(Start) {}

  bool add(const Instruction &I);
  bool addJumpBack(const Instruction &Last);

  Stub Result;

private:
  uint64_t here() const { return Start + Result.Code.size(); }
  bool attempt(uint64_t Original, function_ref<bool()> Emit);
  void emit(const Encoding &E);
  bool emitRelative(Encoding E, Field Encoding::*Offset, uint64_t Target);
  bool emitFrom(const Instruction &I, const Encoding &E);

  void growStack(int Size);
  std::optional<Register> borrow(const Instruction &I, bool High,
                                 const Recipe &How);
  void giveBack();
  void loadConstant(Register R, int64_t Value, bool Wide, const Recipe &How);
  bool replaceBase(const Instruction &I, Encoding &E, Register R,
                   unsigned Shift, const Recipe &How);

  bool copy(const Instruction &I);
  bool rewrite(const Instruction &I, const Recipe &How);

  uint64_t Start;
  UnwindRow State;
};

} // namespace

/// An instruction with \p R in the low bits of its last opcode byte.
static Encoding withRegister(Bytes Opcode, Register R, bool Wide = false) {
  Encoding E;
  if (Wide || R >= R8)
    E.Rex = RexOn | (Wide ? RexW : 0) | (R >= R8 ? RexB : 0);
  E.Opcode = std::move(Opcode);
  E.Opcode.back() |= R & 7;
  return E;
}

/// Opcode Offset(Base), R
static Encoding withMemory(uint8_t Opcode, Register R, Register Base,
                           int64_t Offset, bool Wide = true) {
  Encoding E;
  E.Rex = RexOn | (Wide ? RexW : 0) | (R >= R8 ? RexR : 0) |
          (Base >= R8 ? RexB : 0);
  E.Opcode = {Opcode};
  E.ModRM = {2, uint8_t(R & 7), uint8_t(Base & 7)};
  if (E.ModRM->RM == RSP)
    E.SIB = {0, RSP, RSP};
  E.Displacement = {4, Offset};
  return E;
}

static bool isWide(const Encoding &E) { return E.Rex & RexW; }

static bool isMovabsAddress(const Encoding &E) {
  return (E.firstOpcode() & 0xfc) == 0xa0 && E.Immediate.Size == 8;
}

/// Turns the short forms that name a register in their opcode into the general
/// ones, which have a ModRM byte.
static Encoding generalForm(Encoding E) {
  uint8_t Op = E.firstOpcode();
  if ((Op & 0xf8) == MoveToRegister) {
    E.Opcode = {MoveImm};
    E.ModRM = {3, 0, uint8_t(Op & 7)};
  } else if ((Op & 0xc7) == 0x05 || Op == TestAccumulator) {
    E.Opcode = {Op == TestAccumulator ? TestImm : ArithmeticImm};
    E.ModRM = {3, uint8_t(Op == TestAccumulator ? 0 : Op >> 3), RAX};
    E.Rex &= ~RexB;
  }
  return E;
}

/// Makes \p E take its immediate from \p R, one of the first eight registers. A
/// multiplication leaves its product there.
static bool replaceImmediate(Encoding &E, Register R) {
  if (isMovabsAddress(E)) {
    E.Opcode = {uint8_t((E.firstOpcode() & 3) ^ (Load - 1))};
    E.ModRM = {0, RAX, R};
    E.Rex &= ~(RexR | RexB);
  } else {
    switch (E.firstOpcode()) {
    case ArithmeticImm:
      E.Opcode = {uint8_t(E.ModRM->Reg << 3 | 1)};
      break;
    case TestImm:
      E.Opcode = {Test};
      break;
    case MoveImm:
      E.Opcode = {Store};
      break;
    case MultiplyImm:
      E.Opcode = {0x0f, 0xaf};
      break;
    default:
      return false;
    }
    E.ModRM->Reg = R;
    E.Rex &= ~RexR;
  }
  E.Immediate = {};
  return true;
}

/// Moves \p From to the destination of \p Multiply, at that one's width.
static Encoding moveProduct(const Encoding &Multiply, Register From) {
  Encoding E;
  if (is_contained(Multiply.Prefixes, OperandSizePrefix))
    E.Prefixes = {OperandSizePrefix};
  E.Rex = Multiply.Rex & ~(RexX | RexB);
  E.Opcode = {Load};
  E.ModRM = {3, Multiply.ModRM->Reg, From};
  return E;
}

void Builder::emit(const Encoding &E) {
  State.Address = here();
  Result.Rows.push_back(State);
  append_range(Result.Code, E.bytes());
}

bool Builder::emitRelative(Encoding E, Field Encoding::*Offset,
                           uint64_t Target) {
  (E.*Offset).Size = 4;
  (E.*Offset).Value = Target - here() - E.bytes().size();
  emit(E);
  return isInt<32>((E.*Offset).Value);
}

/// Emits \p E, which was derived from \p I.
bool Builder::emitFrom(const Instruction &I, const Encoding &E) {
  if (E.isRipRelative())
    return emitRelative(E, &Encoding::Displacement, I.ripTarget());
  emit(E);
  return true;
}

/// Keeps what \p Emit adds if that is clean, as it is or after a nop.
bool Builder::attempt(uint64_t Original, function_ref<bool()> Emit) {
  Stub Before = Result;
  for (bool Pad : {false, true}) {
    State = {};
    State.Original = Original;
    if (Pad)
      emit(withRegister({Nop}, RAX));
    if (Emit() && scan::x86::findForbidden(Result.Code).empty())
      return true;
    Result = Before;
  }
  return false;
}

void Builder::growStack(int Size) {
  emit(withMemory(Lea, RSP, RSP, -Size));
  State.Depth += Size;
}

/// Saves a register that \p I does not use, from r8 up if \p High.
std::optional<Register> Builder::borrow(const Instruction &I, bool High,
                                        const Recipe &How) {
  static constexpr unsigned Count = 6;
  static constexpr Register Choices[2][Count] = {{RSI, RDI, RDX, RCX, RAX, RBX},
                                                 {R8, R9, R10, R11, R14, R15}};
  for (unsigned N = 0; N != Count; ++N) {
    Register R = Choices[High][(N + How.Seed) % Count];
    if (I.Uses[R] || is_contained(State.Saved, R))
      continue;
    if (State.Saved.empty())
      growStack(RedZone);
    emit(withRegister({Push}, R));
    State.Depth += Slot;
    State.Saved.push_back(R);
    return R;
  }
  return std::nullopt;
}

void Builder::giveBack() {
  while (!State.Saved.empty()) {
    emit(withRegister({Pop}, State.Saved.back()));
    State.Depth -= Slot;
    State.Saved.pop_back();
  }
  growStack(-int(RedZone));
}

void Builder::loadConstant(Register R, int64_t Value, bool Wide,
                           const Recipe &How) {
  uint64_t Rest = uint64_t(Value) - How.k();
  Encoding Move = withRegister({MoveToRegister}, R, Wide);
  Encoding AddK = withMemory(Lea, R, R, How.k(), Wide);
  // lea reaches the upper half only while the bytes are reversed.
  Move.Immediate = Wide ? Field{8, int64_t(byteswap(Rest) - How.k())}
                        : Field{4, int64_t(Rest)};
  emit(Move);
  if (Wide) {
    emit(AddK);
    emit(withRegister({0x0f, 0xc8}, R, Wide)); // bswap
  }
  emit(AddK);
}

/// Makes \p R the base of the address in \p E, and moves a part of a 32-bit
/// displacement into it. An 8-bit one stays, since EVEX scales it. rsp has
/// moved down by \p Shift.
bool Builder::replaceBase(const Instruction &I, Encoding &E, Register R,
                          unsigned Shift, const Recipe &How) {
  int64_t Part = 0;
  if (E.Displacement.Size == 4)
    Part = E.Displacement.Value < 0 ? -How.k() : How.k();
  std::optional<Register> Base = E.base();
  bool WasRipRelative = E.isRipRelative();
  E.setBase(R);

  Encoding Address =
      withMemory(Lea, R, Base.value_or(RBP), Part + (Base == RSP ? Shift : 0));
  if (!Base)
    Address.ModRM->Mod = 0;
  if (WasRipRelative) {
    E.Displacement.Value = Part;
    return emitRelative(Address, &Encoding::Displacement, I.ripTarget() - Part);
  }
  if (!Base) { // An absolute address.
    Address.ModRM->RM = RSP;
    Address.SIB = {0, RSP, RBP};
  }
  E.Displacement.Value -= Part;
  emit(Address);
  return true;
}

/// Emits \p I as it is, but for its offsets.
bool Builder::copy(const Instruction &I) {
  Encoding E = I.Fields;
  if (I.Flow == Instruction::Call) {
    // The return address is on the stack already, so this becomes a jump.
    State.Depth = Slot;
    if (E.base() == RSP)
      return false;
    if (E.ModRM)
      E.ModRM->Reg = 4;
  }
  if (!I.Target)
    return emitFrom(I, E);

  Encoding Branch;
  if (I.Flow == Instruction::Conditional)
    Branch.Opcode = {0x0f, uint8_t(0x80 | (E.Opcode.back() & 15))};
  else
    Branch.Opcode = {JumpRel32};
  return emitRelative(Branch, &Encoding::Immediate, *I.Target);
}

bool Builder::rewrite(const Instruction &I, const Recipe &How) {
  // After a branch, nothing could give a register back.
  if (I.Flow != Instruction::Next)
    return false;
  Encoding E = generalForm(I.Fields);
  unsigned Pushed = 0;
  if (E.firstOpcode() == PushImm && E.Immediate.Size == 4) {
    growStack(Pushed = Slot);
    E = withMemory(MoveImm, RAX, RSP, 0);
    E.Immediate = I.Fields.Immediate;
  } else if (I.UsesStackPointer) {
    return false;
  }
  if ((How.NewImmediate && E.Immediate.Size < 2) ||
      (How.NewAddress && !E.hasMemoryOperand()))
    return false;

  if (E.firstOpcode() == MoveImm && E.ModRM->Mod == 3 && E.Immediate.Size > 2) {
    loadConstant(Register(E.ModRM->RM + (E.Rex & RexB ? R8 : 0)),
                 E.Immediate.Value, isWide(E), How);
    return true;
  }

  std::optional<Register> Constant;
  if (How.NewImmediate) {
    if (!(Constant = borrow(I, /*High=*/false, How)))
      return false;
    loadConstant(*Constant, E.Immediate.Value, isWide(E) || isMovabsAddress(E),
                 How);
    if (!replaceImmediate(E, *Constant))
      return false;
  }
  if (How.NewAddress || E.base() == RSP) {
    std::optional<Register> Base = borrow(I, E.hasHighBase(), How);
    if (!Base || !replaceBase(I, E, *Base, State.Depth - Pushed, How))
      return false;
  }
  if (!emitFrom(I, E))
    return false;
  if (Constant && I.Fields.firstOpcode() == MultiplyImm)
    emit(moveProduct(I.Fields, *Constant));
  State.Original = I.End;
  State.Depth -= Pushed;
  giveBack();
  return true;
}

bool Builder::add(const Instruction &I) {
  constexpr unsigned Seeds = 6;
  if (attempt(I.Address, [&] { return copy(I); }))
    return true;
  for (auto [Immediate, Address] :
       {std::pair{true, false}, {false, true}, {true, true}})
    for (Recipe How{Immediate, Address, 0}; How.Seed != Seeds; ++How.Seed)
      if (attempt(I.Address, [&] { return rewrite(I, How); }))
        return true;
  return false;
}

bool Builder::addJumpBack(const Instruction &Last) {
  if (!Last.fallsThrough() || Last.Flow == Instruction::Call)
    return true;
  return attempt(Last.End, [&] {
    return emitRelative(withRegister({JumpRel32}, RAX), &Encoding::Immediate,
                        Last.End);
  });
}

std::optional<Stub> buildStub(ArrayRef<const Instruction *> Moved,
                              uint64_t Address) {
  Builder B(Address);
  if (all_of(Moved, [&](const Instruction *I) { return B.add(*I); }) &&
      B.addJumpBack(*Moved.back()))
    return std::move(B.Result);
  return std::nullopt;
}

} // namespace hive::repair
