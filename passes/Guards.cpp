//===- Guards.cpp - Keeps instances apart on x86-64 -----------------------===//
//
// The instances of a domain share its key, so a table says which of them owns
// each chunk of 256 bytes. hive_format.h has the guard that looks it up.
//
// A guard tests only where an access starts. Every run of an instance's chunks
// is followed by one that is nobody's and holds nothing, so it vouches for the
// 256 bytes from there, and later accesses to those need no guard. That lasts
// until the next call, which may give memory back or wait for long.
//
// A sandbox is guarded in the same way, and its stores pass nowhere outside the
// arena. Taking away its right to write key 0 would not do: the gates write the
// host's stack with a domain's rights, and the kernel the thread's rseq area.
//
//===----------------------------------------------------------------------===//

#include "passes/GuardedAccesses.h"
#include "passes/InstanceVariables.h"
#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/Signature.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

#define DEBUG_TYPE "hive-guards"

using namespace llvm;
using namespace hive;

STATISTIC(NumGuards, "Number of guards");

static constexpr int64_t ChunkSize = 1 << HIVE_CHUNK_BITS;

namespace {

/// Comes before At, and vouches for [Base + Start, Base + End).
struct Guard {
  Instruction *At;
  Value *Base;
  int64_t Start, End;
  bool KeepsToArena;
};

class GuardPlacer {
public:
  explicit GuardPlacer(Function &F)
      : F(F), DL(F.getDataLayout()), IsSandbox(isSandbox(F)) {}
  void run();

private:
  /// Indices of the guards that have run on every path, since the last call.
  using Known = SmallVector<size_t, 8>;
  /// Keeps the search linear in a function without calls.
  static constexpr size_t MaxKnown = 32;

  bool isInBounds(const Value &Base, int64_t Start, int64_t End) const;
  void plan(Instruction &I, const Access &A, Known &Earlier);
  void emit(const Guard &G, Value *Label, Value *Labels);
  void emitGuards();

  Function &F;
  const DataLayout &DL;
  const bool IsSandbox;
  SmallVector<Guard> Guards;
};

} // namespace

bool GuardPlacer::isInBounds(const Value &Base, int64_t Start,
                             int64_t End) const {
  std::optional<uint64_t> Size = getVariableSize(Base);
  if (const auto *Local = dyn_cast<AllocaInst>(&Base))
    Size = Local->getAllocationSize(DL);
  else if (const auto *Param = dyn_cast<Argument>(&Base);
           Param && Param->hasByValAttr())
    Size = Param->getPassPointeeByValueCopySize(DL);
  return Size && Start >= 0 && End >= Start && uint64_t(End) <= *Size;
}

void GuardPlacer::plan(Instruction &I, const Access &A, Known &Earlier) {
  APInt Offset(DL.getIndexTypeSizeInBits(A.Pointer->getType()), 0);
  Value *Base = A.Pointer;
  // Base has to be this very pointer, so no cast or call is looked through.
  while (auto *Part = dyn_cast<GEPOperator>(Base)) {
    APInt Sum = Offset;
    if (!Part->accumulateConstantOffset(DL, Sum) || !Sum.isSignedIntN(32))
      break;
    Offset = Sum;
    Base = Part->getPointerOperand();
  }
  const int64_t Start = Offset.getSExtValue(), End = Start + int64_t(A.Size);
  const bool KeepsToArena = IsSandbox && A.IsWrite;
  if (isInBounds(*Base, Start, End) && !(KeepsToArena && mayBePublic(*Base)))
    return;

  for (const size_t Index : Earlier) {
    Guard &G = Guards[Index];
    // An access further on in the block is as certain to happen, so the guard
    // may test its address instead.
    const bool IsCertain = G.At->getParent() == I.getParent();
    const int64_t Lowest = IsCertain ? std::min(G.Start, Start) : G.Start;
    if (G.Base == Base && Start >= Lowest &&
        std::max(G.End, End) - Lowest <= ChunkSize &&
        (IsCertain || G.KeepsToArena || !KeepsToArena)) {
      G.KeepsToArena |= KeepsToArena;
      G.Start = Lowest;
      G.End = std::max(G.End, End);
      return;
    }
  }
  if (Earlier.size() == MaxKnown)
    Earlier.erase(Earlier.begin());
  Earlier.push_back(Guards.size());
  Guards.push_back({&I, Base, Start, End, KeepsToArena});
}

static void emitRefusal(IRBuilderBase &B, Value *Address) {
  FunctionCallee Refuse = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      "__hive_refuse", B.getVoidTy(), B.getInt64Ty());
  auto &Callee = *cast<Function>(Refuse.getCallee());
  Callee.setCallingConv(CallingConv::PreserveAll);
  Callee.setVisibility(GlobalValue::HiddenVisibility);
  CallInst *Call = B.CreateCall(Refuse, Address);
  Call->setCallingConv(CallingConv::PreserveAll);
  Call->addFnAttr(Attribute::Cold);
  Call->addFnAttr(Attribute::NoMerge);
}

void GuardPlacer::emit(const Guard &G, Value *Label, Value *Labels) {
  IRBuilder<> B(G.At);
  Value *Pointer =
      G.Start ? B.CreatePtrAdd(G.Base, B.getInt64(G.Start)) : G.Base;
  if (G.End - G.Start > ChunkSize) {
    emitRuntimeCall(
        B, G.KeepsToArena ? "__hive_check_writable" : "__hive_check_range",
        B.getVoidTy(), {Pointer, B.getInt64(G.End - G.Start)});
    return;
  }

  ++NumGuards;
  MDBuilder Weights(F.getContext());
  const DebugLoc Location = G.At->getDebugLoc();
  Value *Address = B.CreateFreeze(B.CreatePtrToInt(Pointer, B.getInt64Ty()));
  Value *IsPrivate = B.CreateICmpEQ(B.CreateLShr(Address, HIVE_ARENA_BITS),
                                    B.getInt64(HIVE_ARENA >> HIVE_ARENA_BITS));
  Instruction *Inside = nullptr, *Outside = nullptr;
  if (G.KeepsToArena) {
    SplitBlockAndInsertIfThenElse(IsPrivate, G.At, &Inside, &Outside,
                                  Weights.createLikelyBranchWeights());
    B.SetInsertPoint(Outside);
    B.SetCurrentDebugLocation(Location);
    emitRefusal(B, Address);
  } else {
    Inside = SplitBlockAndInsertIfThen(IsPrivate, G.At, /*Unreachable=*/false,
                                       Weights.createBranchWeights(4, 1));
  }
  B.SetInsertPoint(Inside);
  Value *Owner =
      B.CreateLoad(B.getInt32Ty(),
                   B.CreateGEP(B.getInt32Ty(), Labels,
                               B.CreateLShr(Address, HIVE_CHUNK_BITS)),
                   /*isVolatile=*/true, "owner");
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpNE(Owner, Label), B.GetInsertPoint(), /*Unreachable=*/false,
      Weights.createUnlikelyBranchWeights()));
  B.SetCurrentDebugLocation(Location);
  emitRefusal(B, Address);
}

void GuardPlacer::run() {
  removeUnreachableBlocks(F);
  lowerLongAccesses(F);

  // A block that closes a loop has not been visited, and so vouches for none.
  DenseMap<const BasicBlock *, Known> AtEnd;
  SmallVector<Instruction *> Replaced;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    Known Earlier;
    for (auto [Index, From] : enumerate(predecessors(BB))) {
      const Known &Theirs = AtEnd[From];
      if (Index == 0)
        Earlier = Theirs;
      else
        erase_if(Earlier, [&](size_t G) { return !is_contained(Theirs, G); });
    }
    for (Instruction &I : *BB) {
      if (const std::optional<Access> Range = getCheckedRange(I)) {
        plan(I, *Range, Earlier);
        Replaced.push_back(&I);
        continue;
      }
      for (const Access &A : getAccesses(I))
        plan(I, A, Earlier);
      if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
        Earlier.clear();
    }
    AtEnd[BB] = std::move(Earlier);
  }
  if (!Guards.empty())
    emitGuards();
  for (Instruction *Check : Replaced)
    Check->eraseFromParent();
}

void GuardPlacer::emitGuards() {
  // Splitting the entry block must leave the locals in it.
  BasicBlock &Entry = F.getEntryBlock();
  for (Instruction &I : make_early_inc_range(Entry))
    if (const auto *Local = dyn_cast<AllocaInst>(&I);
        Local && Local->isStaticAlloca() &&
        Entry.getFirstNonPHIOrDbgOrAlloca()->comesBefore(&I))
      I.moveBefore(Entry.getFirstNonPHIOrDbgOrAlloca());
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  B.SetCurrentDebugLocation(DebugLoc());
  Value *Post = getLaneAddress(B, HIVE_LANE_POST);
  Value *Label =
      B.CreateLoad(B.getInt32Ty(),
                   B.CreatePtrAdd(Post, B.getInt64(HIVE_POST_LABEL)), "label");
  Value *Labels = B.CreateLoad(
      B.getPtrTy(), B.CreatePtrAdd(Post, B.getInt64(HIVE_POST_LABELS)),
      "labels");
  for (const Guard &G : Guards)
    emit(G, Label, Labels);
}

void hive::guardAccesses(Module &M) {
  for (Function *F : getDomainFunctions(M))
    if (isGuarded(*F) && !isTrustedLeaf(*F))
      GuardPlacer(*F).run();
}
