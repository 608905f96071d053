//===- Variadics.cpp - Passes variadic arguments on the data stack --------===//
//
// The usual va_list points into the control stack, which no masked access can
// reach. So within a domain the caller lays the arguments out in memory, as the
// ABI does once registers run out, and passes a va_list for them as one more
// argument. va_start copies that, and va_arg is unchanged.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Signature.h"
#include "passes/VaList.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hive;

static constexpr Align SlotAlign = Align::Constant<8>();
static constexpr Align StackAlign = Align::Constant<16>();

static FunctionType *getLoweredType(const FunctionType &Ty) {
  SmallVector<Type *> Params(Ty.params());
  Params.push_back(PointerType::getUnqual(Ty.getContext()));
  return FunctionType::get(Ty.getReturnType(), Params, /*isVarArg=*/false);
}

/// Drops the attributes of variadic arguments, and any claim about memory.
static AttributeList getLoweredAttributes(AttributeList Attrs,
                                          const FunctionType &Ty) {
  LLVMContext &C = Ty.getContext();
  SmallVector<AttributeSet> Params;
  for (unsigned I = 0; I != Ty.getNumParams(); ++I)
    Params.push_back(Attrs.getParamAttrs(I));
  return AttributeList::get(
      C, Attrs.getFnAttrs().removeAttribute(C, Attribute::Memory),
      Attrs.getRetAttrs(), Params);
}

static void lowerCall(CallInst &Call) {
  const DataLayout &DL = Call.getDataLayout();
  const FunctionType &Ty = *Call.getFunctionType();
  const unsigned Fixed = Ty.getNumParams();

  // The va_list, and then the arguments.
  uint64_t Size = DL.getTypeAllocSize(getVaListType(Call.getContext()));
  const uint64_t First = Size;
  SmallVector<std::pair<Value *, uint64_t>> Slots;
  for (unsigned I = Fixed; I != Call.arg_size(); ++I) {
    Value *Arg = Call.getArgOperand(I);
    const Align Natural =
        Call.getParamStackAlign(I).value_or(DL.getABITypeAlign(Arg->getType()));
    Size = alignTo(Size, std::clamp(Natural, SlotAlign, StackAlign));
    Slots.emplace_back(Arg, Size);
    Size += alignTo(DL.getTypeAllocSize(Arg->getType()), SlotAlign);
  }

  // Callees such as ioctl pass on an argument that the caller may have omitted.
  // It must not be whatever the domain last kept in that slot.
  Slots.emplace_back(ConstantInt::get(Type::getInt64Ty(Call.getContext()), 0),
                     Size);
  Size += sizeof(uint64_t);

  IRBuilder<> B(&*Call.getFunction()->getEntryBlock().begin());
  AllocaInst *List =
      B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Size), nullptr, "list");
  List->setAlignment(StackAlign);

  B.SetInsertPoint(&Call);
  B.CreateLifetimeStart(List);
  auto At = [&](uint64_t Offset) {
    return B.CreateInBoundsPtrAdd(List, B.getInt64(Offset));
  };
  B.CreateStore(At(First), List);
  // Both offsets at once. Nothing reads the two pointers between.
  B.CreateStore(B.getInt64(0), At(First - sizeof(uint64_t)));
  for (auto [Arg, Offset] : Slots)
    B.CreateAlignedStore(Arg, At(Offset), commonAlignment(StackAlign, Offset));

  SmallVector<Value *> Args(Call.arg_begin(), Call.arg_begin() + Fixed);
  Args.push_back(List);
  CallInst *New =
      B.CreateCall(getLoweredType(Ty), Call.getCalledOperand(), Args);
  New->setAttributes(getLoweredAttributes(Call.getAttributes(), Ty));
  New->setCallingConv(Call.getCallingConv());
  New->setTailCallKind(CallInst::TCK_NoTail);
  New->takeName(&Call);
  B.CreateLifetimeEnd(List);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

static void lowerDefinition(Function &Old) {
  const FunctionType &Ty = *Old.getFunctionType();
  Function *New = Function::Create(getLoweredType(Ty), Old.getLinkage());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(getLoweredAttributes(Old.getAttributes(), Ty));
  New->copyMetadata(&Old, /*Offset=*/0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New->args())) {
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  Argument *List = New->getArg(Ty.getNumParams());
  List->setName("list");
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();

  const uint64_t Size =
      New->getDataLayout().getTypeAllocSize(getVaListType(New->getContext()));
  for (Instruction &I : make_early_inc_range(instructions(*New)))
    if (auto *Start = dyn_cast<VAStartInst>(&I)) {
      IRBuilder<> B(Start);
      B.CreateMemCpyInline(Start->getArgList(), SlotAlign, List, SlotAlign,
                           B.getInt64(Size));
      Start->eraseFromParent();
    }
}

void hive::lowerVariadics(Module &M) {
  for (Function *F : getDomainFunctions(M)) {
    for (Instruction &I : make_early_inc_range(instructions(*F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Call->getFunctionType()->isVarArg() && !Call->getIntrinsicID())
          lowerCall(*Call);
    if (F->isVarArg())
      lowerDefinition(*F);
  }
}
