//===- SplitStack.cpp - Moves locals to the data stack --------------------===//
//
// In a domain no pointer leads to the control stack, which holds return
// addresses and spills. Locals move to a frame on the data stack:
//
//     caller's frame
//     canary             with a stack protector
//     fixed-size locals
//     alloca and VLAs    <- the data stack's pointer
//
// On AArch64 all of them do, since a masked access cannot reach sp. On x86-64
// one whose every access is visibly in bounds stays, so that a function with no
// others has no data frame. That would show an instance what a sibling left
// there, so in a domain with instances none stays.
//
//===----------------------------------------------------------------------===//

#include "passes/DebugLocals.h"
#include "passes/FrameLayout.h"
#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/SafeAccess.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

namespace {

class StackSplitter {
public:
  explicit StackSplitter(Function &F) : F(F), B(F.getContext()) {}
  void run();

private:
  bool canStay(const Value &Object, uint64_t Size) const;
  AllocaInst *createSlot(Type *Ty, MaybeAlign A);
  void copyInto(AllocaInst *Slot, Value *From);
  void copyAddressedParameters();
  void moveFixed(AllocaInst &Local, Value *Base, uint64_t Offset);
  void moveDynamic(AllocaInst &Local);
  void lowerIntrinsic(IntrinsicInst &Call);
  void lowerReturnAddress(IntrinsicInst &Call);
  Value *readGuard();
  void checkCanary(Value *Address);
  void moveToFrameEnd(ReturnInst &Return);
  void allocateFrame(ArrayRef<AllocaInst *> Fixed, bool HasDynamic);

  Function &F;
  IRBuilder<> B;
};

} // namespace

bool StackSplitter::canStay(const Value &Object, uint64_t Size) const {
  return isX86(*F.getParent()) && !hasInstances(F) &&
         isOnlyAccessedInBounds(Object, Size, F.getDataLayout());
}

AllocaInst *StackSplitter::createSlot(Type *Ty, MaybeAlign A) {
  AllocaInst *Slot = IRBuilder<>(&F.getEntryBlock(), F.getEntryBlock().begin())
                         .CreateAlloca(Ty);
  Slot->setAlignment(std::max(Slot->getAlign(), A.valueOrOne()));
  return Slot;
}

void StackSplitter::copyInto(AllocaInst *Slot, Value *From) {
  // A guarded memcpy would refuse the control stack.
  B.CreateMemTransferInst(
      isGuarded(F) ? Intrinsic::memcpy_inline : Intrinsic::memcpy, Slot,
      Slot->getAlign(), From, {},
      B.getInt64(F.getDataLayout().getTypeAllocSize(Slot->getAllocatedType())));
}

/// The caller leaves a byval parameter on the control stack.
void StackSplitter::copyAddressedParameters() {
  for (Argument &Param : F.args()) {
    if (!Param.hasByValAttr() ||
        canStay(Param, Param.getPassPointeeByValueCopySize(F.getDataLayout())))
      continue;
    AllocaInst *Slot =
        createSlot(Param.getParamByValType(), Param.getParamAlign());
    Param.replaceAllUsesWith(Slot);
    B.SetInsertPointPastAllocas(&F);
    copyInto(Slot, &Param);
  }
}

static void removeLifetimeMarkers(AllocaInst &Local) {
  for (User *U : make_early_inc_range(Local.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
}

/// Each use computes its own address, so that none has to live in a register.
void StackSplitter::moveFixed(AllocaInst &Local, Value *Base, uint64_t Offset) {
  removeLifetimeMarkers(Local);
  moveDebugInfo(Local, *cast<Instruction>(Base), Offset);
  while (!Local.use_empty())
    replaceOperand(*Local.use_begin(), [&](IRBuilderBase &At) {
      return At.CreatePtrAdd(Base, At.getInt64(Offset), Local.getName());
    });
  Local.eraseFromParent();
}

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
  DataStack Stack(B);
  Value *Address = B.CreateIntToPtr(
      Stack.allocate(Stack.read(), Size, Local.getAlign()), B.getPtrTy());
  Address->takeName(&Local);
  moveDebugInfo(Local, *cast<Instruction>(Address), /*Offset=*/0);
  Local.replaceAllUsesWith(Address);
  Local.eraseFromParent();
}

/// The code generator's own way writes x30, which only a call may do.
void StackSplitter::lowerReturnAddress(IntrinsicInst &Call) {
  B.SetInsertPoint(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.SetCurrentDebugLocation(DebugLoc());
  Call.replaceAllUsesWith(B.CreateCall(
      InlineAsm::get(FunctionType::get(B.getPtrTy(), false), "mov $0, x30",
                     "=r", /*hasSideEffects=*/true)));
  Call.eraseFromParent();
}

void StackSplitter::lowerIntrinsic(IntrinsicInst &Call) {
  B.SetInsertPoint(&Call);
  DataStack Stack(B);
  if (Call.getIntrinsicID() == Intrinsic::stackrestore)
    Stack.write(B.CreatePtrToInt(Call.getArgOperand(0), B.getInt64Ty()));
  else
    Call.replaceAllUsesWith(B.CreateIntToPtr(Stack.read(), Call.getType()));
  Call.eraseFromParent();
}

/// The value that the host's libc chose for its own canaries.
Value *StackSplitter::readGuard() {
  constexpr unsigned FSAddressSpace = 257, GuardOffset = 0x28;
  Value *Address = isX86(B) ? B.CreateIntToPtr(B.getInt64(GuardOffset),
                                               B.getPtrTy(FSAddressSpace))
                            : F.getParent()->getOrInsertGlobal(
                                  "__stack_chk_guard", B.getInt64Ty());
  return B.CreateLoad(B.getInt64Ty(), Address, /*isVolatile=*/true, "guard");
}

/// Leaves B before the same instruction, which is then in a new block.
void StackSplitter::checkCanary(Value *Address) {
  Instruction *Next = &*B.GetInsertPoint();
  Value *Canary =
      B.CreateLoad(B.getInt64Ty(), Address, /*isVolatile=*/true, "canary");
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpNE(Canary, readGuard()), Next, /*Unreachable=*/true,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights()));
  emitTrap(B, HIVE_TRAP_SMASHED_STACK);
  B.SetInsertPoint(Next);
}

/// A call marked tail stays a tail call if nothing comes after it. It uses no
/// local, except to copy a byval argument, which must not outlast the frame.
void StackSplitter::moveToFrameEnd(ReturnInst &Return) {
  auto *Call = dyn_cast_or_null<CallInst>(Return.getPrevNode());
  if (!Call || !Call->isTailCall() || isa<IntrinsicInst>(Call) ||
      Call->isInlineAsm() ||
      (Call->hasByValArgument() && !Call->isMustTailCall())) {
    B.SetInsertPoint(&Return);
    return;
  }
  B.SetInsertPoint(Call);
  for (Use &Arg : Call->args())
    if (Type *Ty = Call->getParamByValType(Arg.getOperandNo())) {
      AllocaInst *Slot =
          createSlot(Ty, Call->getParamAlign(Arg.getOperandNo()));
      copyInto(Slot, Arg);
      Arg.set(Slot);
    }
}

void StackSplitter::allocateFrame(ArrayRef<AllocaInst *> Fixed,
                                  bool HasDynamic) {
  const FrameLayout Layout(F, Fixed);
  SmallVector<ReturnInst *> Returns;
  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      Returns.push_back(Return);

  B.SetInsertPointPastAllocas(&F);
  B.SetCurrentDebugLocation(DebugLoc());
  DataStack Stack(B);
  Value *Old = Stack.read();
  Value *New = nullptr, *Base = nullptr;
  if (Layout.Size != 0) {
    New = Stack.allocate(Old, B.getInt64(Layout.Size), Layout.Alignment);
    Base = B.CreateIntToPtr(New, B.getPtrTy(), "frame");
  }
  auto GetCanary = [&] {
    return B.CreatePtrAdd(Base, B.getInt64(*Layout.CanaryOffset));
  };
  if (Layout.CanaryOffset) {
    Value *Guard = readGuard();
    B.CreateStore(Guard, GetCanary(), /*isVolatile=*/true);
  }
  for (auto [Local, Offset] : zip_equal(Fixed, Layout.Offsets))
    moveFixed(*Local, Base, Offset);

  for (ReturnInst *Return : Returns) {
    moveToFrameEnd(*Return);
    if (Layout.CanaryOffset)
      checkCanary(GetCanary());
    if (HasDynamic || Layout.Alignment > DataStackAlign)
      DataStack(B).write(Old);
    else
      DataStack(B).release(New, Layout.Size);
  }
}

void StackSplitter::run() {
  copyAddressedParameters();

  SmallVector<AllocaInst *> Fixed, Dynamic;
  SmallVector<IntrinsicInst *> Intrinsics, ReturnAddresses;
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock::iterator Prologue = Entry.begin();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Local = dyn_cast<AllocaInst>(&I)) {
      if (!Local->isStaticAlloca()) {
        Dynamic.push_back(Local);
        continue;
      }
      // The prologue splits the entry block, which must keep those that stay.
      if (Local == &*Prologue)
        ++Prologue;
      else
        Local->moveBefore(Prologue);
      if (!canStay(*Local, *Local->getAllocationSize(F.getDataLayout())))
        Fixed.push_back(Local);
    } else if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
      if (is_contained({Intrinsic::stacksave, Intrinsic::stackrestore,
                        Intrinsic::frameaddress, Intrinsic::stackaddress},
                       Call->getIntrinsicID()))
        Intrinsics.push_back(Call);
      else if (Call->getIntrinsicID() == Intrinsic::returnaddress &&
               !isX86(*F.getParent()))
        ReturnAddresses.push_back(Call);
    }
  }

  if (!Fixed.empty() || !Dynamic.empty())
    allocateFrame(Fixed, !Dynamic.empty());
  for (AllocaInst *Local : Dynamic)
    moveDynamic(*Local);
  for (IntrinsicInst *Call : Intrinsics)
    lowerIntrinsic(*Call);
  for (IntrinsicInst *Call : ReturnAddresses)
    lowerReturnAddress(*Call);

  // Nothing that could overflow is left on the control stack.
  F.removeFnAttr(Attribute::StackProtect);
  F.removeFnAttr(Attribute::StackProtectStrong);
  F.removeFnAttr(Attribute::StackProtectReq);
}

void hive::splitStacks(Module &M) {
  for (Function *F : getDomainFunctions(M))
    StackSplitter(*F).run();
}
