//===- Message.cpp - Arguments and results that cross a boundary ----------===//

#include "passes/Message.h"

#include "format/hive_format.h"
#include "passes/Tables.h"
#include "passes/VaList.h"

using namespace llvm;
using namespace hive;

static constexpr Align MessageAlign = Align::Constant<16>();
static constexpr Align LargestAlign = Align::Constant<4096>();
/// As with registers, an argument's place does not depend on how wide the ones
/// before it are, which calls through a cast pointer rely on.
static constexpr Align WordAlign = Align::Constant<8>();
/// Beyond this many bytes, a call to memcpy or memset is worth its cost.
static constexpr uint64_t InlineLimit = 128;

/// A bool travels as a whole byte, of which the receiver trusts one bit.
static Type *getWireType(Type *Ty, const DataLayout &DL) {
  if (!Ty->isIntegerTy())
    return Ty;
  return Type::getIntNTy(Ty->getContext(), DL.getTypeStoreSizeInBits(Ty));
}

static const DataLayout &getLayout(const IRBuilderBase &B) {
  return B.GetInsertBlock()->getDataLayout();
}

static void emitStore(IRBuilderBase &B, Value *V, Value *Address, Align A) {
  B.CreateAlignedStore(B.CreateZExt(V, getWireType(V->getType(), getLayout(B))),
                       Address, A);
}

static Value *emitLoad(IRBuilderBase &B, Type *Ty, Value *Address, Align A) {
  return B.CreateTrunc(
      B.CreateAlignedLoad(getWireType(Ty, getLayout(B)), Address, A), Ty);
}

static void emitClear(IRBuilderBase &B, Value *Address, uint64_t Size) {
  if (Size > InlineLimit)
    B.CreateMemSet(Address, B.getInt8(0), Size, MessageAlign);
  else if (Size != 0)
    B.CreateMemSetInline(Address, MessageAlign, B.getInt8(0), B.getInt64(Size));
}

/// The gate loads each word at once, and stalls unless one store of that very
/// word wrote it.
static void emitResult(IRBuilderBase &B, Value *V, Value *Address,
                       uint64_t Size) {
  Type *Ty = V->getType();
  if (!Ty->isIntOrPtrTy() || getLayout(B).getTypeSizeInBits(Ty) > 64) {
    emitClear(B, Address, Size);
    emitStore(B, V, Address, MessageAlign);
    return;
  }
  emitStore(B, Ty->isPointerTy() ? V : B.CreateZExt(V, B.getInt64Ty()), Address,
            MessageAlign);
  emitStore(B, B.getInt64(0), B.CreateInBoundsPtrAdd(Address, B.getInt64(8)),
            WordAlign);
}

static void emitCopy(IRBuilderBase &B, Value *To, Value *From, uint64_t Size) {
  if (Size > InlineLimit)
    B.CreateMemCpy(To, {}, From, {}, Size);
  else
    B.CreateMemCpyInline(To, {}, From, {}, B.getInt64(Size));
}

static AllocaInst *emitBuffer(IRBuilderBase &B, uint64_t Size, MaybeAlign A,
                              const Twine &Name) {
  const IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPointPastAllocas(B.GetInsertBlock()->getParent());
  AllocaInst *Buffer =
      B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Size), nullptr, Name);
  Buffer->setAlignment(std::max(MessageAlign, A.valueOrOne()));
  return Buffer;
}

static Value *getAddress(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return Offset ? B.CreateInBoundsPtrAdd(Base, B.getInt64(Offset)) : Base;
}

/// A private copy of the va_list that an entry was given, once it is known to
/// point outside every domain. An aggregate has been copied already.
static Value *acceptVaList(IRBuilderBase &B, Value *List, bool IsCopy) {
  const uint64_t Size = getVaListSize(*B.GetInsertBlock()->getModule());
  Value *Copy = IsCopy ? List : emitBuffer(B, Size, {}, "list");
  return emitRuntimeCall(B, "__hive_accept_va_list", B.getPtrTy(),
                         {Copy, List});
}

Message::Message(const Signature &Sig, const DataLayout &DL) : Sig(Sig) {
  if (Type *Result = Sig.FlatType->getReturnType(); !Result->isVoidTy())
    ResultSize = DL.getTypeAllocSize(Result);
  for (auto [I, Ty] : enumerate(Sig.FlatType->params())) {
    const std::optional<uint64_t> Size = Sig.getAggregateSize(I, DL);
    if (Size && Sig.isResult(I)) {
      ResultSize = *Size;
      Fields.push_back({0, Size});
      continue;
    }
    const uint64_t Offset =
        alignTo(ArgumentSize, Size ? MessageAlign
                                   : std::clamp(DL.getABITypeAlign(Ty),
                                                WordAlign, MessageAlign));
    Fields.push_back({Offset, Size});
    ArgumentSize = Offset + Size.value_or(DL.getTypeAllocSize(Ty));
  }
  ArgumentSize = alignTo(ArgumentSize, MessageAlign);
  ResultSize = alignTo(ResultSize, MessageAlign);
}

Value *Message::emitCrossing(IRBuilderBase &B, ArrayRef<Value *> Args,
                             Value *Door, Value *Target) const {
  Value *Buffer = ConstantPointerNull::get(B.getPtrTy());
  if (const uint64_t Size = getSize()) {
    Buffer = emitBuffer(B, Size, {}, "message");
    emitClear(B, Buffer, ArgumentSize);
  }
  for (auto [I, F] : enumerate(Fields)) {
    if (Sig.isResult(I))
      continue;
    Value *Address = getAddress(B, Buffer, F.Offset);
    if (F.AggregateSize)
      emitCopy(B, Address, Args[I], *F.AggregateSize);
    else
      emitStore(B, Args[I], Address, commonAlignment(MessageAlign, F.Offset));
  }

  Module &M = *B.GetInsertBlock()->getModule();
  Type *Ptr = B.getPtrTy();
  if (Target)
    B.CreateCall(
        M.getOrInsertFunction("__hive_cross", B.getVoidTy(), Ptr, Ptr, Ptr),
        {Door, Buffer, Target});
  else
    B.CreateCall(M.getOrInsertFunction("__hive_enter", B.getVoidTy(), Ptr, Ptr),
                 {Door, Buffer});

  for (auto [I, F] : enumerate(Fields))
    if (Sig.isResult(I) && F.AggregateSize)
      emitCopy(B, Args[I], Buffer, *F.AggregateSize);
  Type *Result = Sig.FlatType->getReturnType();
  return Result->isVoidTy() ? nullptr
                            : emitLoad(B, Result, Buffer, MessageAlign);
}

Value *Message::emitFits(IRBuilderBase &B, Value *Door) const {
  static_assert(offsetof(hive_door, result_size) ==
                offsetof(hive_door, argument_size) + sizeof(uint32_t));
  Value *Sizes = B.CreateLoad(
      B.getInt64Ty(), getAddress(B, Door, offsetof(hive_door, argument_size)));
  return B.CreateICmpEQ(Sizes, B.getInt64(ResultSize << 32 | ArgumentSize),
                        "fits");
}

void Message::emitThunk(Function &Thunk, Value *Callee) const {
  IRBuilder<> B(&Thunk.getEntryBlock());
  Value *Buffer = Thunk.getArg(0);
  Buffer->setName("message");
  Thunk.getArg(1)->setName("target");

  SmallVector<Value *> Args;
  Value *ResultInMemory = nullptr;
  bool UsesMemory = false;
  for (auto [I, F] : enumerate(Fields)) {
    Value *Address = getAddress(B, Buffer, F.Offset);
    // Where the IR does not give a type's alignment, it still divides the size.
    const Align Wanted = Sig.Attrs.getParamAlignment(I).value_or(
        commonAlignment(LargestAlign, F.AggregateSize.value_or(1)));
    if (!F.AggregateSize) {
      Args.push_back(emitLoad(B, Sig.FlatType->getParamType(I), Address,
                              commonAlignment(MessageAlign, F.Offset)));
    } else if (Sig.isResult(I)) {
      // Not the message itself, which the arguments still occupy.
      ResultInMemory = emitBuffer(B, ResultSize, Wanted, "result");
      emitClear(B, ResultInMemory, ResultSize);
      Args.push_back(ResultInMemory);
    } else if (Wanted > MessageAlign) {
      Args.push_back(emitBuffer(B, *F.AggregateSize, Wanted, "aligned"));
      emitCopy(B, Args.back(), Address, *F.AggregateSize);
    } else {
      Args.push_back(Address);
    }
    if (Sig.isVaList(I) && isInDomain(Thunk))
      Args.back() = acceptVaList(B, Args.back(), F.AggregateSize.has_value());
    UsesMemory |= F.AggregateSize || Sig.isVaList(I);
  }

  CallInst *Call = Sig.emitCall(B, Callee, Args);
  if (ResultInMemory) {
    emitCopy(B, Buffer, ResultInMemory, ResultSize);
  } else if (ResultSize != 0) {
    emitResult(B, Call, Buffer, ResultSize);
  } else if (isInDomain(Thunk) && !UsesMemory) {
    Call->setTailCall();
  }
  B.CreateRetVoid();
}

GlobalVariable *Message::emitDoor(const Twine &Name, Function *Body,
                                  Function &Model, uint64_t Flags) const {
  const StringRef Side = Body ? getSide(*Body) : HostSide;
  const std::string ThunkName = (Name + ".thunk").str();
  Function *Thunk =
      Signature::getThunk(Model.getContext())
          .createFunction(Body ? getNameInDomain(ThunkName, Side) : ThunkName,
                          Side, Model);
  emitThunk(*Thunk, Body ? static_cast<Value *>(Body) : Thunk->getArg(1));
  return hive::emitDoor(Name + HIVE_DOOR_SUFFIX, *Thunk, ArgumentSize,
                        ResultSize, Flags);
}
