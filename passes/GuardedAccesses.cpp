//===- GuardedAccesses.cpp - The memory that code may touch ---------------===//
//
// This is an allow-list: whatever else touches memory is an error.
//
//===----------------------------------------------------------------------===//

#include "passes/GuardedAccesses.h"

#include "format/DomainFlags.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/Signature.h"
#include "passes/VaList.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace hive;

void hive::lowerLongAccesses(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Block = dyn_cast<MemIntrinsic>(&I);
    if (!Block || Block->isForceInlined() || Block->getDestAddressSpace() != 0)
      continue;
    const auto *Length = dyn_cast<ConstantInt>(Block->getLength());
    auto *Copy = dyn_cast<MemTransferInst>(Block);
    if ((Length && Length->getZExtValue() <= 1U << HIVE_CHUNK_BITS) ||
        (Copy && Copy->getSourceAddressSpace() != 0))
      continue;
    IRBuilder<> B(Block);
    Value *Second = Copy ? Copy->getRawSource()
                         : B.CreateZExt(cast<MemSetInst>(Block)->getValue(),
                                        B.getInt32Ty());
    emitRuntimeCall(B, Copy ? "memmove" : "memset", B.getPtrTy(),
                    {Block->getRawDest(), Second,
                     B.CreateZExt(Block->getLength(), B.getInt64Ty())});
    Block->eraseFromParent();
  }
}

static void refuse(const Instruction &I, const Twine &What) {
  const StringRef Domain = getSide(*I.getFunction());
  reportError(I, What + " cannot be guarded, and domain '" + Domain + "' " +
                     whyInstances(getFlags(*I.getModule(), Domain)) +
                     "; move it to a HIVE_TRUSTED_LEAF");
}

/// Whether no instruction of Text can reach memory.
static bool usesOnlyRegisters(StringRef Text) {
  static constexpr StringRef Mnemonics[] = {
      "adc",  "add",    "and",    "bsf", "bsr",    "bswap",  "cpuid", "div",
      "int3", "lfence", "mfence", "mov", "mul",    "neg",    "nop",   "not",
      "or",   "pause",  "rdtsc",  "rol", "rdtscp", "ror",    "sbb",   "sfence",
      "shl",  "shr",    "sub",    "ud2", "xchg",   "xgetbv", "xor"};
  SmallVector<StringRef> Statements;
  SplitString(Text, Statements, ";\n");
  return all_of(Statements, [](StringRef Statement) {
    auto [Name, Operands] = getToken(Statement);
    const bool IsKnown = Name.empty() || is_contained(Mnemonics, Name) ||
                         (StringRef("bwlq").contains(Name.back()) &&
                          is_contained(Mnemonics, Name.drop_back()));
    // In AT&T's syntax anything else is an address.
    return IsKnown && all_of(split(Operands, ','), [](StringRef Operand) {
             Operand = Operand.trim();
             return Operand.empty() ||
                    (StringRef("$%").contains(Operand.front()) &&
                     Operand.find_first_of("([") == StringRef::npos &&
                     !Operand.contains("s:") && !Operand.contains(":a}") &&
                     !Operand.contains(":c}") && !Operand.contains(":P}") &&
                     !Operand.contains(":p}"));
           });
  });
}

namespace {

class AccessFinder {
public:
  explicit AccessFinder(Instruction &I) : I(I), DL(I.getDataLayout()) {}
  SmallVector<Access, 2> run();

private:
  enum Kind { Read, Write };
  void add(Kind K, Value *Pointer, uint64_t Size);
  void add(Kind K, Value *Pointer, Type *Ty) {
    add(K, Pointer, DL.getTypeStoreSize(Ty));
  }
  void addLanes(Kind K, Value *Pointers, Value *Mask, Type *Ty);
  void addAssembly(CallBase &Call);
  void addIntrinsic(IntrinsicInst &Call);
  void addCall(CallBase &Call);

  Instruction &I;
  const DataLayout &DL;
  SmallVector<Access, 2> Found;
};

} // namespace

void AccessFinder::add(Kind K, Value *Pointer, uint64_t Size) {
  if (Pointer->getType()->getPointerAddressSpace() != 0)
    refuse(I, "an access through a segment or a 32-bit pointer");
  else if (Size != 0)
    Found.push_back({Pointer, Size, K == Write});
}

/// A lane that is masked off may have any address. The one that stands in for
/// it, the word with the stack's limit, is open to every call.
void AccessFinder::addLanes(Kind K, Value *Pointers, Value *Mask, Type *Ty) {
  IRBuilder<> B(&I);
  Value *Harmless =
      K == Write && isSandbox(*I.getFunction())
          ? getLaneAddress(B, (1 << HIVE_LANE_BITS) - sizeof(uint64_t))
          : Constant::getNullValue(B.getPtrTy());
  auto *Vector = cast<FixedVectorType>(Ty);
  for (unsigned Lane = 0; Lane != Vector->getNumElements(); ++Lane) {
    Value *Pointer =
        Pointers->getType()->isVectorTy()
            ? B.CreateExtractElement(Pointers, Lane)
            : B.CreateConstGEP1_64(Vector->getElementType(), Pointers, Lane);
    add(K,
        B.CreateSelect(B.CreateExtractElement(Mask, Lane), Pointer, Harmless),
        Vector->getElementType());
  }
}

void AccessFinder::addAssembly(CallBase &Call) {
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  // The private libc's reaches only its operands, or what it has checked.
  if (!Settings::read(*I.getModule()).PrivateCopy &&
      (Asm.getDialect() != InlineAsm::AD_ATT ||
       !usesOnlyRegisters(Asm.getAsmString())))
    refuse(I, "this inline assembly");
  // Nothing stops the program's own from writing an input.
  const Kind K = Settings::read(*I.getModule()).PrivateCopy &&
                         !StringRef(Asm.getConstraintString()).contains("=*")
                     ? Read
                     : Write;
  for (const Use &Operand : Call.args())
    if (Type *Ty = Call.getParamElementType(Operand.getOperandNo());
        Ty && !StringRef(Asm.getAsmString()).trim().empty())
      add(K, Operand, std::max<uint64_t>(DL.getTypeStoreSize(Ty), 1));
}

void AccessFinder::addIntrinsic(IntrinsicInst &Call) {
  auto Arg = [&](unsigned Index) { return Call.getArgOperand(Index); };
  if (auto *Block = dyn_cast<MemIntrinsic>(&Call)) {
    const auto *Length = dyn_cast<ConstantInt>(Block->getLength());
    if (!Length)
      return refuse(I, "this copy");
    add(Write, Block->getRawDest(), Length->getZExtValue());
    if (auto *Copy = dyn_cast<MemTransferInst>(Block))
      add(Read, Copy->getRawSource(), Length->getZExtValue());
    return;
  }

  switch (Call.getIntrinsicID()) {
  case Intrinsic::vacopy:
    add(Write, Arg(0), getVaListSize(*I.getModule()));
    return add(Read, Arg(1), getVaListSize(*I.getModule()));
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return addLanes(Read, Arg(0), Arg(1), Call.getType());
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return addLanes(Write, Arg(1), Arg(2), Arg(0)->getType());
  case Intrinsic::x86_sse_ldmxcsr:
    return add(Read, Arg(0), sizeof(uint32_t));
  case Intrinsic::x86_sse_stmxcsr:
    return add(Write, Arg(0), sizeof(uint32_t));
  case Intrinsic::x86_sse3_ldu_dq:
  case Intrinsic::x86_avx_ldu_dq_256:
    return add(Read, Arg(0), Call.getType());
  // These take a pointer, and neither read nor change what it points to.
  case Intrinsic::fake_use:
  case Intrinsic::prefetch:
  case Intrinsic::stackrestore:
  case Intrinsic::vaend:
  case Intrinsic::clear_cache:
  case Intrinsic::x86_sse2_clflush:
    return;
  default:
    if (!Call.isAssumeLikeIntrinsic() && !Call.doesNotAccessMemory() &&
        any_of(Call.args(),
               [](const Use &U) { return U->getType()->isPtrOrPtrVectorTy(); }))
      refuse(I, "'" + Call.getCalledFunction()->getName() + "'");
  }
}

void AccessFinder::addCall(CallBase &Call) {
  if (Call.isInlineAsm())
    return addAssembly(Call);
  if (auto *Builtin = dyn_cast<IntrinsicInst>(&Call))
    return addIntrinsic(*Builtin);
  for (const Use &Arg : Call.args())
    if (Type *Ty = Call.getParamByValType(Arg.getOperandNo()))
      add(Read, Arg, DL.getTypeAllocSize(Ty));
  // hive-calls has left these for the code generator to expand.
  if (is_contained({"memcmp", "bcmp"}, Call.getCalledOperand()->getName()) &&
      Call.arg_size() == 3)
    if (const auto *Length = dyn_cast<ConstantInt>(Call.getArgOperand(2)))
      for (const unsigned Index : {0, 1})
        add(Read, Call.getArgOperand(Index), Length->getZExtValue());
}

SmallVector<Access, 2> AccessFinder::run() {
  if (isUnguarded(I))
    return {};
  if (isa<LoadInst, StoreInst>(I))
    add(isa<LoadInst>(I) ? Read : Write, getLoadStorePointerOperand(&I),
        getLoadStoreType(&I));
  else if (auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    add(Write, RMW->getPointerOperand(), RMW->getType());
  else if (auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I))
    add(Write, CAS->getPointerOperand(), CAS->getNewValOperand()->getType());
  else if (auto *Call = dyn_cast<CallBase>(&I))
    addCall(*Call);
  else if (I.mayReadOrWriteMemory() && !isa<FenceInst>(I))
    refuse(I, Twine("the instruction ") + I.getOpcodeName());
  return std::move(Found);
}

SmallVector<Access, 2> hive::getAccesses(Instruction &I) {
  return AccessFinder(I).run();
}

std::optional<Access> hive::getCheckedRange(const Instruction &I) {
  using namespace PatternMatch;
  const Function &F = *I.getFunction();
  const auto *Call = dyn_cast<CallInst>(&I);
  // A sandbox's guard refuses a null pointer, which a leaf may be given.
  if (!Call || isSandbox(F) || Call->arg_size() != 4 ||
      Call->getCalledOperand()->getName() !=
          getNameInDomain("__hive_check_own", getSide(F)))
    return std::nullopt;

  const APInt *Count = nullptr, *Unit = nullptr;
  if (!match(Call->getArgOperand(1),
             m_CombineOr(
                 m_APInt(Count),
                 m_Select(m_SpecificICmp(ICmpInst::ICMP_EQ,
                                         m_Specific(Call->getArgOperand(0)),
                                         m_Zero()),
                          m_Zero(), m_APInt(Count)))) ||
      !match(Call->getArgOperand(2), m_APInt(Unit)) || Count->isZero() ||
      !Count->isIntN(16) || !Unit->isIntN(16))
    return std::nullopt;
  return Access{Call->getArgOperand(0),
                Count->getZExtValue() * Unit->getZExtValue(), /*IsWrite=*/true};
}
