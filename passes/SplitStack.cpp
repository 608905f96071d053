//===- SplitStack.cpp - Moves locals to the data stack --------------------===//
//
// In a domain, sp holds only return addresses and spills, and no pointer can
// reach it. Every alloca moves to the data stack, whose pointer is x28:
//
//     limit = *(uint64_t *)(x28 | (lane size - 8));
//     x28 -= size;
//     if (x28 < limit)
//       __hive_grow(x28);    // tags more of the stack, or reports an overflow
//     ...
//     x28 += size;
//
//===----------------------------------------------------------------------===//

#include "passes/FrameLayout.h"
#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hive;

namespace {

class StackSplitter {
public:
  explicit StackSplitter(Function &F) : F(F), B(F.getContext()) {}
  void run();

private:
  Value *readPointer() { return readRegister(B, DataStackRegister); }
  void writePointer(Value *V) { writeRegister(B, DataStackRegister, V); }

  Value *emitLimit(Value *Pointer);
  void emitCheck(Value *Pointer, Value *Limit);
  Value *alignDown(Value *Pointer, Align A);
  void moveFixed(AllocaInst &Local, Value *Base, uint64_t Offset);
  void moveDynamic(AllocaInst &Local);
  void lowerIntrinsic(IntrinsicInst &Call);
  void allocateFrame(ArrayRef<AllocaInst *> Fixed, bool HasDynamic);

  Function &F;
  IRBuilder<> B;
};

} // namespace

/// From the pointer before it is lowered, which is certain to be in its lane.
Value *StackSplitter::emitLimit(Value *Pointer) {
  constexpr uint64_t LastWord = (1 << HIVE_LANE_BITS) - sizeof(uint64_t);
  Value *Address =
      B.CreateIntToPtr(B.CreateOr(Pointer, LastWord), B.getPtrTy());
  return B.CreateLoad(B.getInt64Ty(), Address, "limit");
}

/// Leaves B before the same instruction, which is then in a new block.
void StackSplitter::emitCheck(Value *Pointer, Value *Limit) {
  Instruction *Next = &*B.GetInsertPoint();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpULT(Pointer, Limit), Next, /*Unreachable=*/false,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights()));
  FunctionCallee Grow = F.getParent()->getOrInsertFunction(
      "__hive_grow", B.getVoidTy(), B.getInt64Ty());
  cast<Function>(Grow.getCallee())->setCallingConv(CallingConv::PreserveMost);
  CallInst *Call = B.CreateCall(Grow, Pointer);
  Call->setCallingConv(CallingConv::PreserveMost);
  Call->addFnAttr(Attribute::Cold);
  B.SetInsertPoint(Next);
}

Value *StackSplitter::alignDown(Value *Pointer, Align A) {
  return B.CreateAnd(Pointer, ~(A.value() - 1));
}

static void removeLifetimeMarkers(AllocaInst &Local) {
  for (User *U : make_early_inc_range(Local.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
}

/// Each use computes its own address, so that none has to live in a register.
void StackSplitter::moveFixed(AllocaInst &Local, Value *Base, uint64_t Offset) {
  removeLifetimeMarkers(Local);
  if (F.getSubprogram()) {
    DIBuilder Debug(*F.getParent());
    replaceDbgDeclare(&Local, Base, Debug, DIExpression::ApplyOffset,
                      static_cast<int>(Offset));
    replaceDbgValueForAlloca(&Local, Base, Debug, static_cast<int>(Offset));
  }
  while (!Local.use_empty()) {
    Use &U = *Local.use_begin();
    auto *Phi = dyn_cast<PHINode>(U.getUser());
    BasicBlock *From = Phi ? Phi->getIncomingBlock(U) : nullptr;
    B.SetInsertPoint(Phi ? From->getTerminator()
                         : cast<Instruction>(U.getUser()));
    Value *Address = B.CreatePtrAdd(Base, B.getInt64(Offset), Local.getName());
    if (Phi)
      Phi->setIncomingValueForBlock(From, Address);
    else
      U.set(Address);
  }
  Local.eraseFromParent();
}

/// A size too large to subtract gives the pointer zero, below any limit.
void StackSplitter::moveDynamic(AllocaInst &Local) {
  removeLifetimeMarkers(Local);
  B.SetInsertPoint(&Local);
  Value *Size = B.CreateZExtOrTrunc(Local.getArraySize(), B.getInt64Ty());
  const uint64_t Stride =
      F.getDataLayout().getTypeAllocSize(Local.getAllocatedType());
  if (Stride != 1) {
    Value *Product = B.CreateBinaryIntrinsic(Intrinsic::umul_with_overflow,
                                             Size, B.getInt64(Stride));
    Value *Overflowed = B.CreateExtractValue(Product, 1);
    Size = B.CreateSelect(Overflowed, B.getInt64(UINT64_MAX),
                          B.CreateExtractValue(Product, 0));
  }
  Value *Old = readPointer();
  Value *Limit = emitLimit(Old);
  Value *New =
      alignDown(B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Old, Size),
                std::max(Local.getAlign(), DataStackAlign));
  writePointer(New);
  emitCheck(New, Limit);
  Value *Address = B.CreateIntToPtr(New, B.getPtrTy());
  Address->takeName(&Local);
  Local.replaceAllUsesWith(Address);
  Local.eraseFromParent();
}

void StackSplitter::lowerIntrinsic(IntrinsicInst &Call) {
  B.SetInsertPoint(&Call);
  if (Call.getIntrinsicID() == Intrinsic::stackrestore)
    writePointer(B.CreatePtrToInt(Call.getArgOperand(0), B.getInt64Ty()));
  else
    Call.replaceAllUsesWith(B.CreateIntToPtr(readPointer(), Call.getType()));
  Call.eraseFromParent();
}

/// Where the frame ends on the way to Return. A call marked tail uses no local,
/// and stays a tail call if nothing comes after it.
static Instruction *findFrameEnd(ReturnInst &Return) {
  auto *Call = dyn_cast_or_null<CallInst>(Return.getPrevNode());
  if (Call && Call->isTailCall() && !isa<IntrinsicInst>(Call) &&
      !Call->isInlineAsm())
    return Call;
  return &Return;
}

void StackSplitter::allocateFrame(ArrayRef<AllocaInst *> Fixed,
                                  bool HasDynamic) {
  const FrameLayout Layout(F, Fixed);
  B.SetInsertPoint(&*F.getEntryBlock().begin());
  B.SetCurrentDebugLocation(DebugLoc());
  Value *Old = readPointer();
  const bool IsRealigned = Layout.Alignment > DataStackAlign;
  if (!Fixed.empty()) {
    Value *Limit = emitLimit(Old);
    Value *New = B.CreateSub(Old, B.getInt64(Layout.Size));
    writePointer(IsRealigned ? alignDown(New, Layout.Alignment) : New);
    // Reading it back lets the register allocator use x28 itself as the base.
    New = readPointer();
    emitCheck(New, Limit);
    Value *Base = B.CreateIntToPtr(New, B.getPtrTy(), "frame");
    for (auto [Local, Offset] : zip_equal(Fixed, Layout.Offsets))
      moveFixed(*Local, Base, Offset);
  }

  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator())) {
      B.SetInsertPoint(findFrameEnd(*Return));
      writePointer(HasDynamic || IsRealigned
                       ? Old
                       : B.CreateAdd(readPointer(), B.getInt64(Layout.Size)));
    }
}

void StackSplitter::run() {
  SmallVector<AllocaInst *> Fixed, Dynamic;
  SmallVector<IntrinsicInst *> Intrinsics;
  for (Instruction &I : instructions(F)) {
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      (Local->isStaticAlloca() ? Fixed : Dynamic).push_back(Local);
    else if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      if (is_contained({Intrinsic::stacksave, Intrinsic::stackrestore,
                        Intrinsic::frameaddress},
                       Call->getIntrinsicID()))
        Intrinsics.push_back(Call);
  }

  if (!Fixed.empty() || !Dynamic.empty())
    allocateFrame(Fixed, !Dynamic.empty());
  for (AllocaInst *Local : Dynamic)
    moveDynamic(*Local);
  for (IntrinsicInst *Call : Intrinsics)
    lowerIntrinsic(*Call);
}

void hive::splitStacks(Module &M) {
  for (Function *F : getDomainFunctions(M))
    StackSplitter(*F).run();
}
