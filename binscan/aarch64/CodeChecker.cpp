//===- CodeChecker.cpp - Applies docs/masks.md to instructions ------------===//

#include "CodeChecker.h"

#include "Policy.h"

using namespace llvm;
using namespace hive::scan;
using namespace hive::scan::aarch64;

// The only instructions that may write a reserved register.
constexpr Pattern IsMask{0xfffffc1f, 0x9240d80e}; // and x14, xN, #(2^55 - 1)
constexpr Pattern IsPageMask{0x9f00001f, 0x9000000e}; // adrp x14
constexpr Pattern IsAddTag{0xffffffe0, 0xaa0e0240};   // orr xD, x18, x14
constexpr Pattern IsCopyTag{0xffffffe0, 0xaa1203e0};  // mov xD, x18
constexpr Pattern IsKeepTag{0xfffffc00, 0xb340d800};  // bfxil xD, xN, #0, #55
constexpr Pattern IsBfxil{0xfffffc1f, 0xb340dc12};    // bfxil x18, xN, #0, #56
constexpr Pattern IsConfine{0xfffffc1f, // bfxil x30, xN, #0, #HIVE_WINDOW_BITS
                            0xb340001e | (HIVE_WINDOW_BITS - 1) << 10};
constexpr Pattern IsKeepArena{0xfffffc1f, // bfxil x13, xN, #0, #HIVE_ARENA_BITS
                              0xb340000d | (HIVE_ARENA_BITS - 1) << 10};
constexpr Pattern IsCall{0xfc000000, 0x94000000};     // bl
constexpr Pattern IsMoveSP{0xbf8003ff, 0x910003ff};   // add or sub sp, sp, #imm
constexpr Pattern IsBorrow{0xff8003e0, 0x910003e0};   // add xD, sp, #imm
constexpr Pattern IsAddImm12{0xffc00000, 0x91000000}; // add xD, xN, #imm12

constexpr uint32_t Ret = 0xd65f03c0, BrX30 = 0xd61f03c0, BlrX30 = 0xd63f03c0;

/// The bound on sp's drift and on a borrow. Both together, with any immediate
/// offset, stay inside a control stack's guards.
constexpr uint64_t MaxStackStep = 1 << 20;

CodeChecker::CodeChecker(const Program &P, const Domain *Owner,
                         const Decoder &MC, Violations &Found)
    : P(P), Owner(Owner), MC(MC), Found(Found),
      UsesBfxil(Owner && Owner->UsesBfxil),
      IsSandbox(Owner && Owner->IsSandbox),
      AddressRegisters(UsesBfxil ? only(X15) : only(X15) | only(X13)) {}

void CodeChecker::check(uint32_t NextWord, uint64_t NextAddress) {
  Word = NextWord;
  Address = NextAddress;
  if (const char *Reason = checkWord())
    Found.add(Address, Reason);
  if (IsIndirectBranch(Word) || branchTarget(Word, Address))
    endRun();
}

const char *CodeChecker::checkWord() {
  if (const char *Reason = refuseEverywhere(Word))
    return Reason;
  if (const char *Reason = checkBranch())
    return Reason;
  if (Owner || P.HasMaskedHost)
    return checkMaskedWord();
  return MC.isInstruction(Word) ? nullptr : "not an instruction";
}

const char *CodeChecker::checkBranch() const {
  if (Owner && IsIndirectBranch(Word) &&
      !is_contained({Ret, BrX30, BlrX30}, Word))
    return "the only indirect branches are 'ret', 'br x30' and 'blr x30'";
  std::optional<uint64_t> Target = branchTarget(Word, Address);
  if (!Target)
    return nullptr;
  if (!Owner)
    return P.domainAt(*Target) ? "the host branches into a domain" : nullptr;
  if (Owner->Code.contains(*Target) || is_contained(P.Gates, *Target))
    return nullptr;
  return "branches out of the domain, and not to a gate";
}

const char *CodeChecker::checkMaskedWord() {
  if (IsSystem(Word))
    if (const char *Reason =
            Owner ? refuseSystemInDomain(Word) : refuseSystemInMaskedHost(Word))
      return Reason;
  std::optional<RegisterSet> Written = MC.allowedWrites(Word);
  if (!Written)
    return MC.isInstruction(Word) ? explainRefusal(Word) : "not an instruction";

  if (IsLoadOrStore(Word)) {
    std::optional<Access> A = decodeAccess(Word);
    if (!A)
      return explainRefusal(Word);
    if (const char *Reason = checkAccess(*A))
      return Reason;
    // No load has sp as its destination, so this is a permitted writeback.
    *Written &= ~only(SP);
  }
  return checkWrites(*Written);
}

const char *CodeChecker::checkAccess(Access A) {
  if (A.Kind == Access::Prefetch)
    return nullptr;
  if (A.Kind == Access::Literal) {
    uint64_t Start = literalAddress(Word, Address);
    if (Start < AddressLimit &&
        P.constantBytes({Start, Start + literalSize(Word)}))
      return nullptr;
    return "a literal load is not tag-checked, so it must be from a read-only "
           "segment";
  }
  if (const char *Reason = checkAddress(A))
    return Reason;
  if (rn(Word) == SP && A.AlwaysTouches)
    Drift = 0;
  return nullptr;
}

const char *CodeChecker::checkAddress(Access A) const {
  unsigned Base = rn(Word);
  if (Base == SP)
    return A.Kind == Access::Immediate || A.Kind == Access::ImmediateWriteback
               ? nullptr
               : "sp takes only an immediate offset";
  if (isBorrowed(Base))
    return A.Kind == Access::Immediate
               ? nullptr
               : "a borrowed register takes only an immediate offset";

  if (IsSandbox && !onlyLoads(Word) &&
      (UsesBfxil || Base != X13 || A.Kind != Access::Immediate))
    return "a sandbox stores only to [x13] or [x13, #imm]";

  bool IsMasked = !UsesBfxil && (AddressRegisters & only(Base));
  if (Base != X18 && !IsMasked)
    return "the address is not masked";
  if (A.Kind == Access::ImmediateWriteback ||
      A.Kind == Access::RegisterWriteback)
    return "writeback changes a masked register";
  if (A.Kind == Access::Immediate || A.Kind == Access::ZeroIndex ||
      (IsMasked && A.Kind == Access::WordIndex) ||
      (Base == X18 && !UsesBfxil && A.Kind == Access::PlainIndex &&
       rm(Word) == X14))
    return nullptr;
  return "the index can change the tag";
}

const char *CodeChecker::checkWrites(RegisterSet Written) {
  if (Written & only(X18)) {
    if (!UsesBfxil)
      return "writes x18, which holds the tag";
    if (!IsBfxil(Word))
      return "only 'bfxil x18, xN, #0, #56' may write x18";
  }
  if ((Written & only(X14)) && !UsesBfxil && !IsMask(Word)) {
    if (!IsPageMask(Word))
      return "writes x14 with a value that is not masked";
    if (static_cast<int64_t>(adrpResult(Word, Address)) < 0)
      return "writes x14 with a negative address";
  }
  if (IsSandbox && (Written & only(X13)))
    return IsKeepArena(Word)
               ? nullptr
               : "in a sandbox, only 'bfxil x13, xN, #0, #44' may write x13";
  if (Written & AddressRegisters)
    return checkAddressRegisterWrite();
  if (!Owner)
    return nullptr;
  if ((Written & only(X30)) && !IsConfine(Word) && !IsCall(Word) &&
      Word != BlrX30)
    return "writes x30 with an address that can be outside the domain";
  return Written & only(SP) ? checkStackPointerWrite() : nullptr;
}

/// Every instruction that this accepts writes rd() and nothing else.
const char *CodeChecker::checkAddressRegisterWrite() {
  unsigned Register = rd(Word);
  if (IsCopyTag(Word) || (IsAddTag(Word) && !UsesBfxil)) {
    giveBack(Register);
    return nullptr;
  }
  if (IsKeepTag(Word) && !UsesBfxil)
    return isBorrowed(Register) ? "a borrowed register has no tag to keep"
                                : nullptr;
  if (Owner && IsBorrow(Word)) {
    if (addImmediate(Word) > MaxStackStep)
      return "borrows an address more than 1 MiB above sp";
    giveBack(Register);
    Borrows.push_back({Register, Address});
    return nullptr;
  }
  if (IsAddImm12(Word) && rn(Word) == Register && !Borrows.empty() &&
      Borrows.back().Register == Register &&
      Borrows.back().Address + InstructionSize == Address)
    return nullptr;
  return "writes an address register with a value that is not tagged";
}

const char *CodeChecker::checkStackPointerWrite() {
  if (!IsMoveSP(Word))
    return "sp may only change by an immediate";
  if (!Drift)
    DriftAddress = Address;
  // Steps never cancel out: a jump could skip either of them.
  Drift += addImmediate(Word);
  if (Drift <= MaxStackStep)
    return nullptr;
  Drift = 0;
  return "sp moves more than 1 MiB without an access through it";
}

bool CodeChecker::isBorrowed(unsigned Register) const {
  return any_of(Borrows, [&](Borrow B) { return B.Register == Register; });
}

void CodeChecker::giveBack(unsigned Register) {
  erase_if(Borrows, [&](Borrow B) { return B.Register == Register; });
}

void CodeChecker::endRun() {
  if (Drift)
    Found.add(DriftAddress,
              "no access through sp follows before the next branch");
  for (Borrow B : Borrows)
    Found.add(B.Address, "the borrowed register is not tagged again "
                         "before the next branch");
  Drift = 0;
  Borrows.clear();
}
