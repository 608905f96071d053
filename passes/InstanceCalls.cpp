//===- InstanceCalls.cpp - Changes instance at each crossing --------------===//
//
// The gates know only domains. In one with instances, each door leads to
//
//     copy = __hive_request(ENTER, message, sizes);
//     thunk(copy);
//     __hive_request(LEAVE, message, sizes);
//
// and each crossing goes through the runtime's __hive_cross_from_instance.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/Signature.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hive;

static void wrapThunk(GlobalVariable &Door, Function &Thunk) {
  Function *Outer = Signature::getThunk(Door.getContext())
                        .createFunction("__hive_switch." + Thunk.getName(),
                                        getSide(Thunk), Thunk);
  Thunk.replaceAllUsesWith(Outer);

  auto SizeAt = [&](unsigned Field) {
    return cast<ConstantInt>(Door.getInitializer()->getAggregateElement(Field))
        ->getZExtValue();
  };
  IRBuilder<> B(&Outer->getEntryBlock());
  Value *Message = B.CreatePtrToInt(Outer->getArg(0), B.getInt64Ty());
  Value *Sizes = B.getInt64(SizeAt(2) | SizeAt(3) << 32);
  Value *Copy = emitRequest(B, HIVE_SWITCH_ENTER, Message, Sizes);
  B.CreateCall(&Thunk, {B.CreateIntToPtr(Copy, B.getPtrTy()),
                        ConstantPointerNull::get(B.getPtrTy())});
  if (getFlags(*Thunk.getParent(), getSide(Thunk)) & HIVE_DOMAIN_TRANSIENT)
    emitRuntimeCall(
        B, "__hive_end_transient_call", B.getVoidTy(),
        B.CreateAdd(Copy, B.getInt64(std::max(SizeAt(2), SizeAt(3)))));
  emitRequest(B, HIVE_SWITCH_LEAVE, Message, Sizes);
  B.CreateRetVoid();
}

static bool isUndefined(const Value *V) {
  return isa<UndefValue>(V) ||
         (isa<ConstantAggregate>(V) &&
          any_of(cast<User>(V)->operand_values(), isUndefined));
}

static Constant *withZeros(Constant &C) {
  if (isa<UndefValue>(C))
    return Constant::getNullValue(C.getType());
  if (!isUndefined(&C))
    return &C;
  SmallVector<Constant *> Parts;
  for (Value *Part : C.operand_values())
    Parts.push_back(withZeros(*cast<Constant>(Part)));
  if (auto *Struct = dyn_cast<StructType>(C.getType()))
    return ConstantStruct::get(Struct, Parts);
  if (auto *Array = dyn_cast<ArrayType>(C.getType()))
    return ConstantArray::get(Array, Parts);
  return ConstantVector::get(Parts);
}

/// An undefined value may be read from a spill slot or an argument's place that
/// a sibling wrote last: instances share the control stack.
static void defineValues(Instruction &I) {
  for (Use &U : I.operands())
    if (isUndefined(U) && !isa<ShuffleVectorInst>(I))
      U.set(withZeros(*cast<Constant>(U)));
}

void hive::switchInstances(Module &M) {
  for (GlobalVariable &Door : M.globals())
    if (Door.getSection() == HIVE_DOOR_SECTION && Door.hasInitializer())
      if (auto &Thunk =
              *cast<Function>(Door.getInitializer()->getAggregateElement(0U));
          hasInstances(M, getSide(Thunk)))
        wrapThunk(Door, Thunk);

  constexpr StringLiteral Detour = "__hive_cross_from_instance";
  for (Function *F : getDomainFunctions(M)) {
    if (!hasInstances(*F) || F->getName().starts_with(Detour))
      continue;
    for (Instruction &I : instructions(*F)) {
      defineValues(I);
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledOperand()->getName() == "__hive_cross")
        Call->setCalledFunction(M.getOrInsertFunction(
            getNameInDomain(Detour, getSide(*F)), Call->getFunctionType()));
    }
  }
}
