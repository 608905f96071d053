//===- Patcher.cpp - Repairs the sequences in one linked file -------------===//

#include "driver/ld/repair/Patcher.h"
#include "format/hive_format.h"

using namespace llvm;

namespace hive::repair {

StringRef Patcher::domainAt(uint64_t Address) const {
  const Image::Section *Home = Program.sectionAt(Address);
  StringRef Name = Home ? Home->Name : "";
  return Name.consume_front(".text" HIVE_DOMAIN_INFIX) ? Name : "";
}

const Function *Patcher::functionAt(uint64_t Address) {
  std::optional<Extent> Range = Program.functionAt(Address);
  if (!Range)
    return nullptr;
  return &Functions
              .try_emplace({Range->Start, Range->End}, Program, Named, D,
                           *Range)
              .first->second;
}

bool Patcher::isUntouched(uint64_t Start, uint64_t End) const {
  return Program.original(Start).take_front(End - Start) ==
         Program.current(Start).take_front(End - Start);
}

/// Arithmetic between two registers has a second encoding, with their fields
/// exchanged. That serves for "add %ebp, %edi", which is 01 EF.
bool Patcher::reencode(const Instruction &I) {
  constexpr uint8_t Direction = 2;
  Encoding E = I.Fields;
  if (I.Pinned || E.Rex || (E.firstOpcode() & 0xc4) != 0 || !E.ModRM ||
      E.hasMemoryOperand() || !isUntouched(I.Address, I.End))
    return false;
  E.Opcode[0] ^= Direction;
  std::swap(E.ModRM->Reg, E.ModRM->RM);
  return Program.tryWrite(I.Address, E.bytes());
}

/// What takes the place of \p W. A call ends where the original did, so that
/// its return address is the same.
static Bytes detour(const Window &W, uint64_t Stub) {
  uint64_t Start = W.front()->Address, End = W.back()->End;
  Bytes Code;
  if (W.back()->Flow == Instruction::Call) {
    Code.assign(End - Start - BranchSize, Nop);
    Code.append(encodeBranch(CallRel32, End - BranchSize, Stub));
  } else {
    Code = encodeBranch(JumpRel32, Start, Stub);
    Code.resize(End - Start, Int3);
  }
  return Code;
}

Outcome Patcher::move(const Window &W) {
  uint64_t Start = W.front()->Address;
  StringRef Domain = domainAt(Start);
  Reserve &Room = Reserves.try_emplace(Domain, Program, Domain).first->second;
  // Without a reserve, find out whether one would help.
  if (!Room.next())
    return buildStub(W, W.back()->End + 1) ? Outcome::NeedsRoom
                                           : Outcome::NoEncoding;

  // The offsets to and from the stub can be unlucky in their turn.
  constexpr unsigned MaxPadding = 8;
  for (uint64_t At = Room.next(); At != Room.next() + MaxPadding; ++At) {
    std::optional<Stub> S = buildStub(W, At);
    if (!S)
      continue;
    if (!Room.hasRoom(*S))
      return Outcome::NeedsRoom;
    if (!Program.tryWrite(At, S->Code))
      continue;
    if (Program.tryWrite(Start, detour(W, At))) {
      Room.commit(*S);
      return Outcome::Moved;
    }
    Program.write(At, Program.original(At).take_front(S->Code.size()));
  }
  return Outcome::NoEncoding;
}

Outcome Patcher::repair(const scan::x86::Sequence &S, bool IsTrusted) {
  if (!isUntouched(S.Start, S.End) && !Program.isForbidden(S.End - 1, S.End))
    return Outcome::Gone;

  // Changing any one of the instructions that it is made of can be enough.
  Outcome Failure = Outcome::OutsideFunctions;
  SmallVector<const Instruction *> Parts;
  std::vector<Window> Windows;
  for (uint64_t Address = S.Start; Address != S.End; ++Address) {
    const Function *F = functionAt(Address);
    if (!F)
      continue;
    Failure = Outcome::MayBeData;
    const Instruction *I = F->instructionAt(Address);
    if (!I || is_contained(Parts, I))
      continue;
    Parts.push_back(I);
    append_range(Windows, F->windowsAround(*I));
  }
  if (Parts.empty())
    return Failure;
  if (Parts.back()->Forbidden)
    return Outcome::Genuine;
  // The runtime and the scanner go by the addresses and the bytes of gates.
  if (IsTrusted)
    return Outcome::NeedsShift;
  if (any_of(Parts, [&](const Instruction *I) { return reencode(*I); }))
    return Outcome::Reencoded;

  llvm::sort(Windows, [](const Window &A, const Window &B) {
    return std::pair(A.size(), A[0]->Address) <
           std::pair(B.size(), B[0]->Address);
  });
  Failure = Outcome::NoWindow;
  for (const Window &W : Windows)
    if (isUntouched(W.front()->Address, W.back()->End))
      if ((Failure = move(W)) != Outcome::NoEncoding)
        break;
  return Failure;
}

} // namespace hive::repair
