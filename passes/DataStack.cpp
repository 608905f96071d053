//===- DataStack.cpp - Code that moves the data stack's pointer -----------===//
//
// On AArch64 the pointer is x28, and the stack is tagged as it grows:
//
//     limit = *(uint64_t *)(x28 | (lane size - 8));
//     x28 -= size;
//     if (x28 < limit)
//       __hive_grow(x28);    // tags more of the stack, or reports an overflow
//
// On x86-64 it is a word of the lane, and the whole stack is ready:
//
//     lane = rsp & -lane size;
//     base = lane->data_sp - size;
//     if (base < lane->limit)
//       __hive_grow(base);   // reports an overflow
//     lane->data_sp = base;
//
// An instance has a stack apart from the gates', which is labelled as it grows.
// So it keeps the two words in the lane's post, and asks for HIVE_SWITCH_GROW.
//
//===----------------------------------------------------------------------===//

#include "passes/DataStack.h"

#include "passes/Placement.h"
#include "passes/Registers.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

static constexpr uint64_t LaneSize = uint64_t(1) << HIVE_LANE_BITS;

DataStack::DataStack(IRBuilderBase &B)
    : B(B), IsGuarded(isGuarded(*B.GetInsertBlock()->getParent())),
      Lane(isX86(B) ? getLaneAddress(B, IsGuarded ? HIVE_LANE_POST : 0)
                    : nullptr) {}

Value *DataStack::getWord(uint64_t Offset) {
  return Offset ? B.CreatePtrAdd(Lane, B.getInt64(Offset)) : Lane;
}

// The word is volatile because a signal handler may enter the domain, and then
// puts its frames below whatever it finds there.
Value *DataStack::read() {
  if (!Lane)
    return readRegister(B, DataStackRegister);
  return B.CreateLoad(B.getInt64Ty(), getWord(HIVE_LANE_DATA_SP),
                      /*isVolatile=*/true, "data.sp");
}

void DataStack::write(Value *Pointer) {
  if (Lane)
    B.CreateStore(Pointer, getWord(HIVE_LANE_DATA_SP), /*isVolatile=*/true);
  else
    writeRegister(B, DataStackRegister, Pointer);
}

/// Unlike the new pointer, Old is certain to be in the lane.
Value *DataStack::readLimit(Value *Old) {
  Value *Address =
      Lane ? getWord(HIVE_LANE_DATA_LIMIT)
           : B.CreateIntToPtr(B.CreateOr(Old, LaneSize - sizeof(uint64_t)),
                              B.getPtrTy());
  return B.CreateLoad(B.getInt64Ty(), Address, "limit");
}

void DataStack::check(Value *New, Value *Limit) {
  const bool CanGrow = !Lane || IsGuarded;
  Instruction *Next = &*B.GetInsertPoint();
  const DebugLoc Location = B.getCurrentDebugLocation();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpULT(New, Limit), Next, /*Unreachable=*/!CanGrow,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  CallInst *Call =
      IsGuarded
          ? emitRequest(B, HIVE_SWITCH_GROW, New, B.getInt64(0))
          : B.CreateCall(Next->getModule()->getOrInsertFunction(
                             "__hive_grow", B.getVoidTy(), B.getInt64Ty()),
                         New);
  Call->addFnAttr(Attribute::Cold);
  if (!Lane) {
    Call->getCalledFunction()->setCallingConv(CallingConv::PreserveMost);
    Call->setCallingConv(CallingConv::PreserveMost);
  }
  B.SetInsertPoint(Next);
  B.SetCurrentDebugLocation(Location);
}

/// A size too large to subtract gives the pointer zero, below any limit.
Value *DataStack::allocate(Value *Old, Value *Size, Align A) {
  const auto *Known = dyn_cast<ConstantInt>(Size);
  const bool IsPlain = Known && Known->getZExtValue() <= LaneSize &&
                       isAligned(DataStackAlign, Known->getZExtValue());
  Value *Limit = readLimit(Old);
  Value *New = IsPlain
                   ? B.CreateSub(Old, Size)
                   : B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Old, Size);
  if (!IsPlain || A > DataStackAlign)
    New = B.CreateAnd(New, -std::max(A, DataStackAlign).value());

  if (Lane) {
    check(New, Limit);
    write(New);
    return New;
  }
  write(New);
  // Reading it back lets the register allocator use x28 itself as the base.
  if (Known)
    New = read();
  check(New, Limit);
  return New;
}

void DataStack::release(Value *Base, uint64_t Size) {
  write(B.CreateAdd(Lane ? Base : read(), B.getInt64(Size)));
}
