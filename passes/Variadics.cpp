//===- Variadics.cpp - Passes variadic arguments on the data stack --------===//
//
// The usual va_list points into the control stack, which C must not reach. So
// within a domain the caller lays the arguments out in a block of its own, and
// passes a va_list for them as one more argument. va_start copies that, and
// va_arg is unchanged.
//
//   AArch64   va_list | arguments, as on the stack | 0 | large ones | 0
//   x86-64    va_list | end | registers | arguments on the stack | 0
//
// runtime/domain/va_list.c copies what is left of a block when its va_list
// crosses a boundary. It finds the end in __gr_top or before the registers, and
// relies on every unused byte being zero. AArch64 passes a large aggregate as a
// pointer to a copy, which has to go along. If there are any, __vr_top points
// to a table with the address of each such pointer and the size of its object.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Signature.h"
#include "passes/VaList.h"
#include "passes/Wrappers.h"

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

namespace {

/// The va_list and the variadic arguments of one call.
class Block {
public:
  explicit Block(CallInst &Call);
  AllocaInst *emit(IRBuilderBase &B);

private:
  struct Piece {
    uint64_t Offset, Size;
    /// Null for the address of the block's byte at Target.
    Value *Contents = nullptr;
    uint64_t Target = 0;
    bool IsByVal = false;
  };

  void layOutAArch64();
  void layOutX86();
  void addArgument(unsigned I, uint64_t Offset);
  void addToStack(unsigned I, Align A);
  void addPointer(uint64_t Offset, uint64_t Target) {
    Pieces.push_back({Offset, sizeof(uint64_t), nullptr, Target});
  }
  Type *getType(unsigned I) const {
    Type *InMemory = Call.getParamByValType(I);
    return InMemory ? InMemory : Call.getArgOperand(I)->getType();
  }

  CallInst &Call;
  const DataLayout &DL;
  const unsigned Fixed;
  SmallVector<Piece> Pieces;
  uint64_t Size;
  Align Alignment = StackAlign;
};

} // namespace

Block::Block(CallInst &Call)
    : Call(Call), DL(Call.getDataLayout()),
      Fixed(Call.getFunctionType()->getNumParams()),
      Size(getVaListSize(*Call.getModule())) {
  if (isX86(*Call.getModule()))
    layOutX86();
  else
    layOutAArch64();
  // Callees such as ioctl pass on an argument that the caller may have omitted.
  // Those that take one integer first, as syscall does, pass on up to six.
  const bool TakesWords =
      Fixed == 1 && Call.getArgOperand(0)->getType()->isIntegerTy();
  Size += SlotAlign.value() * (TakesWords ? 6 : 1);
  sort(Pieces,
       [](const Piece &L, const Piece &R) { return L.Offset < R.Offset; });
}

void Block::addArgument(unsigned I, uint64_t Offset) {
  Pieces.push_back({Offset, DL.getTypeStoreSize(getType(I)),
                    Call.getArgOperand(I), 0, Call.isByValArgument(I)});
}

void Block::addToStack(unsigned I, Align A) {
  Alignment = std::max(Alignment, A);
  Size = alignTo(Size, A);
  addArgument(I, Size);
  Size += alignTo(DL.getTypeAllocSize(getType(I)), SlotAlign);
}

/// With both offsets zero no saved register is left, so va_arg takes everything
/// from __stack.
void Block::layOutAArch64() {
  constexpr uint64_t Stack = 0, GRTop = 8, VRTop = 16, Word = 8;
  const Signature Sig(Call);
  SmallVector<std::pair<uint64_t, uint64_t>> Large;
  addPointer(Stack, Size);
  for (unsigned I = Fixed; I != Call.arg_size(); ++I) {
    const Align Natural = std::min(DL.getABITypeAlign(getType(I)), StackAlign);
    addToStack(
        I, std::max(SlotAlign, Call.getParamStackAlign(I).value_or(Natural)));
    if (const std::optional<uint64_t> Bytes = Sig.getAggregateSize(I, DL))
      Large.emplace_back(Size - Word, *Bytes);
  }
  addPointer(GRTop, Size);
  if (Large.empty())
    return;

  Size += Word;
  addPointer(VRTop, Size);
  for (auto [Slot, Bytes] : Large) {
    addPointer(Size, Slot);
    Pieces.push_back(
        {Size + Word, Word,
         ConstantInt::get(Type::getInt64Ty(Call.getContext()), Bytes)});
    Size += 2 * Word;
  }
}

/// Clang has split each aggregate that fits in registers, losing the size and
/// alignment that it would have on the stack. So it has to go where the ABI's
/// registers would be saved.
void Block::layOutX86() {
  constexpr uint64_t GPOffset = 0, FPOffset = 4, OverflowArea = 8,
                     SaveArea = 16, End = 24, Registers = 32;
  constexpr uint64_t GPSize = 8, FPSize = 16, GPLimit = 6 * GPSize,
                     FPLimit = GPLimit + 8 * FPSize;
  uint64_t NextGP = 0, NextFP = GPLimit;

  auto TakeRegisters = [&](unsigned I) -> std::optional<uint64_t> {
    Type *Ty = getType(I);
    const uint64_t Bytes = DL.getTypeAllocSize(Ty);
    if (Call.isByValArgument(I) || Ty->isX86_FP80Ty() ||
        (I >= Fixed && Bytes > FPSize))
      return std::nullopt;
    const bool IsGP = Ty->isIntOrPtrTy();
    uint64_t &Next = IsGP ? NextGP : NextFP;
    const uint64_t After = Next + (IsGP ? alignTo(Bytes, GPSize) : FPSize);
    if (After > (IsGP ? GPLimit : FPLimit))
      return std::nullopt;
    return Registers + std::exchange(Next, After);
  };

  for (unsigned I = 0; I != Fixed; ++I)
    TakeRegisters(I);
  Type *Int = Type::getInt32Ty(Call.getContext());
  Pieces.push_back({GPOffset, sizeof(uint32_t), ConstantInt::get(Int, NextGP)});
  Pieces.push_back({FPOffset, sizeof(uint32_t), ConstantInt::get(Int, NextFP)});
  addPointer(SaveArea, Registers);
  Size = Registers + FPLimit;
  addPointer(OverflowArea, Size);

  for (unsigned I = Fixed; I != Call.arg_size(); ++I) {
    const MaybeAlign Given =
        Call.isByValArgument(I) ? Call.getParamAlign(I) : std::nullopt;
    if (const std::optional<uint64_t> Offset = TakeRegisters(I))
      addArgument(I, *Offset);
    else
      addToStack(I, std::max(SlotAlign,
                             Given.value_or(DL.getABITypeAlign(getType(I)))));
  }
  addPointer(End, Size);
}

AllocaInst *Block::emit(IRBuilderBase &B) {
  AllocaInst *List =
      IRBuilder<>(&*Call.getFunction()->getEntryBlock().begin())
          .CreateAlloca(ArrayType::get(B.getInt8Ty(), Size), nullptr, "list");
  List->setAlignment(Alignment);
  B.CreateLifetimeStart(List);

  auto At = [&](uint64_t Offset) {
    return Offset ? B.CreateInBoundsPtrAdd(List, B.getInt64(Offset)) : List;
  };
  uint64_t Filled = 0;
  auto ClearUpTo = [&](uint64_t Offset) {
    if (Offset != Filled)
      B.CreateMemSetInline(At(Filled), commonAlignment(Alignment, Filled),
                           B.getInt8(0), B.getInt64(Offset - Filled));
  };
  for (const Piece &P : Pieces) {
    ClearUpTo(P.Offset);
    const Align A = commonAlignment(Alignment, P.Offset);
    Value *Contents = P.Contents ? P.Contents : At(P.Target);
    if (P.IsByVal)
      B.CreateMemCpy(At(P.Offset), A, Contents, {}, P.Size);
    else
      B.CreateAlignedStore(Contents, At(P.Offset), A);
    Filled = P.Offset + P.Size;
  }
  ClearUpTo(Size);
  return List;
}

static void lowerCall(CallInst &Call) {
  const FunctionType &Ty = *Call.getFunctionType();
  const unsigned Fixed = Ty.getNumParams();
  IRBuilder<> B(&Call);
  AllocaInst *List = forwardsList(Call) ? nullptr : Block(Call).emit(B);

  SmallVector<Value *> Args(Call.arg_begin(), Call.arg_begin() + Fixed);
  Args.push_back(List ? List : Call.getArgOperand(Fixed));
  CallInst *New =
      B.CreateCall(getLoweredType(Ty), Call.getCalledOperand(), Args);
  New->setAttributes(getLoweredAttributes(Call.getAttributes(), Ty));
  New->setCallingConv(Call.getCallingConv());
  New->setTailCallKind(CallInst::TCK_NoTail);
  New->takeName(&Call);
  if (List)
    B.CreateLifetimeEnd(List);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

static void lowerDefinition(Function &Old) {
  if (Old.getCallingConv() == CallingConv::Win64) {
    reportError(Old, "a variadic ms_abi function cannot be in domain '" +
                         getSide(Old) +
                         "': its va_list would point into the control stack");
    return;
  }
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

  const uint64_t Size = getVaListSize(*New->getParent());
  for (Instruction &I : make_early_inc_range(instructions(*New)))
    if (auto *Start = dyn_cast<VAStartInst>(&I)) {
      IRBuilder<> B(Start);
      B.CreateMemCpyInline(Start->getArgList(), SlotAlign, List, SlotAlign,
                           B.getInt64(Size));
      Start->eraseFromParent();
    }
}

/// Most variadic calls report an error. In line, a block would give its caller
/// a data frame on every path, and cost a dozen stores of code for each call.
static bool isWorthOutlining(const CallInst &Call) {
  return Call.getFunctionType()->isVarArg() && !Call.getIntrinsicID() &&
         isa<GlobalValue>(Call.getCalledOperand()) && !forwardsList(Call) &&
         !Call.getParent()->isEntryBlock() &&
         !Call.getFunction()->hasOptNone() &&
         Signature(Call).findObstacle().empty();
}

/// Calls with the same callee and types share a function that makes the block.
static void outlineCalls(Module &M) {
  DenseMap<std::tuple<StringRef, Value *, Signature::Key>, Function *> Made;
  for (Function *F : getDomainFunctions(M))
    for (Instruction &I : instructions(*F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !isWorthOutlining(*Call))
        continue;
      const Signature Sig(*Call);
      Value *Callee = Call->getCalledOperand();
      Function *&Packer = Made[{getSide(*F), Callee, Sig.getKey()}];
      if (!Packer) {
        Packer = Sig.createFunction(
            getNameInDomain("__hive_pack." + Twine(Made.size()), getSide(*F)),
            getSide(*F), *F);
        IRBuilder<> B(&Packer->getEntryBlock());
        const SmallVector<Value *> Args(make_pointer_range(Packer->args()));
        emitReturn(B, Sig.emitCall(B, Callee, Args));
      }
      Call->setCalledFunction(Packer);
      Call->setTailCallKind(CallInst::TCK_NoTail);
    }
}

void hive::lowerVariadics(Module &M) {
  outlineCalls(M);
  for (Function *F : getDomainFunctions(M)) {
    for (Instruction &I : make_early_inc_range(instructions(*F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Call->getFunctionType()->isVarArg() && !Call->getIntrinsicID())
          lowerCall(*Call);
    if (F->isVarArg())
      lowerDefinition(*F);
  }
}
