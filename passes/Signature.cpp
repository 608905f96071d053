//===- Signature.cpp - How a call's arguments are passed ------------------===//

#include "passes/Signature.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral SizeKey = "hive-size";

static Attribute getSizeAttribute(LLVMContext &C, uint64_t Size) {
  return Attribute::get(C, SizeKey, utostr(Size));
}

void hive::noteAggregateSizes(Function &F, ArrayRef<uint64_t> ParamSizes) {
  // Each C parameter is one IR argument, except that an empty one is none.
  SmallVector<uint64_t> Sizes(
      make_filter_range(ParamSizes, [](uint64_t Size) { return Size != 0; }));
  if (F.hasStructRetAttr())
    Sizes.insert(Sizes.begin(), 0);
  for (Argument &Arg : F.args()) {
    if (!Arg.hasAttribute(Attribute::DeadOnReturn))
      continue;
    if (Sizes.size() == F.arg_size())
      Arg.addAttr(getSizeAttribute(F.getContext(), Sizes[Arg.getArgNo()]));
    else
      reportError(F, "cannot tell the size of an aggregate that the entry '" +
                         getSymbolName(F) + "' takes by value");
  }
}

void hive::noteAggregateSizes(CallBase &Call) {
  for (unsigned I = 0; I != Call.arg_size(); ++I) {
    if (!Call.getAttributes().hasParamAttr(I, Attribute::DeadOnReturn))
      continue;
    std::optional<TypeSize> Size;
    if (auto *Copy = dyn_cast<AllocaInst>(Call.getArgOperand(I)))
      Size = Copy->getAllocationSize(Call.getDataLayout());
    const auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
    if (Size && Size->isFixed())
      Call.addParamAttr(I, getSizeAttribute(Call.getContext(), *Size));
    else if (!Callee || getSide(*Callee) != getSide(*Call.getFunction()))
      reportError(Call, "cannot tell the size of an aggregate that this call "
                        "passes by value out of a domain");
  }
}

static auto getFeatures(const Function &F) {
  return split(F.getFnAttribute("target-features").getValueAsString(), ",");
}

bool hive::hasFeature(const Function &F, StringRef Feature) {
  return is_contained(getFeatures(F), Feature);
}

static AttributeSet keepABI(LLVMContext &C, AttributeSet All) {
  AttrBuilder Kept(C);
  for (Attribute::AttrKind Kind :
       {Attribute::StructRet, Attribute::ByVal, Attribute::InReg,
        Attribute::SExt, Attribute::ZExt, Attribute::StackAlignment})
    if (All.hasAttribute(Kind))
      Kept.addAttribute(All.getAttribute(Kind));
  if (All.hasAttribute(SizeKey))
    Kept.addAttribute(All.getAttribute(SizeKey));
  if (Kept.hasAttributes())
    Kept.addAlignmentAttr(All.getAlignment());
  return AttributeSet::get(C, Kept);
}

static AttributeList keepABI(AttributeList All, const FunctionType &Ty) {
  LLVMContext &C = Ty.getContext();
  SmallVector<AttributeSet> Params;
  for (unsigned I = 0; I != Ty.getNumParams(); ++I)
    Params.push_back(keepABI(C, All.getParamAttrs(I)));
  return AttributeList::get(C, {}, keepABI(C, All.getRetAttrs()), Params);
}

Signature::Signature(const Function &F)
    : CalleeType(F.getFunctionType()),
      FlatType(FunctionType::get(F.getReturnType(), CalleeType->params(),
                                 /*isVarArg=*/false)),
      Attrs(keepABI(F.getAttributes(), *FlatType)),
      Convention(F.getCallingConv()) {}

Signature::Signature(const CallBase &Call)
    : CalleeType(Call.getFunctionType()), Convention(Call.getCallingConv()) {
  SmallVector<Type *> Params;
  for (const Value *Arg : Call.args())
    Params.push_back(Arg->getType());
  FlatType = FunctionType::get(Call.getType(), Params, /*isVarArg=*/false);
  Attrs = keepABI(Call.getAttributes(), *FlatType);
}

Signature Signature::getThunk(LLVMContext &C) {
  Type *Ptr = PointerType::getUnqual(C);
  return Signature(
      FunctionType::get(Type::getVoidTy(C), {Ptr, Ptr}, /*isVarArg=*/false));
}

Signature Signature::withPointer() const {
  SmallVector<Type *> Params(FlatType->params());
  Params.push_back(PointerType::getUnqual(FlatType->getContext()));
  Signature Result = *this;
  Result.CalleeType = Result.FlatType =
      FunctionType::get(FlatType->getReturnType(), Params, /*isVarArg=*/false);
  return Result;
}

std::optional<uint64_t>
Signature::getAggregateSize(unsigned I, const DataLayout &DL) const {
  const AttributeSet Set = Attrs.getParamAttrs(I);
  for (Type *Ty : {Set.getStructRetType(), Set.getByValType()})
    if (Ty)
      return DL.getTypeAllocSize(Ty).getFixedValue();
  uint64_t Size = 0;
  if (to_integer(Set.getAttribute(SizeKey).getValueAsString(), Size))
    return Size;
  return std::nullopt;
}

CallInst *Signature::emitCall(IRBuilderBase &B, Value *Callee,
                              ArrayRef<Value *> Args) const {
  CallInst *Call = B.CreateCall(CalleeType, Callee, Args);
  Call->setAttributes(Attrs);
  Call->setCallingConv(Convention);
  return Call;
}

Function *Signature::createFunction(const Twine &Name, StringRef Side,
                                    Function &Model) const {
  Module &M = *Model.getParent();
  Function *F =
      Function::Create(FlatType, GlobalValue::InternalLinkage, Name, M);
  F->setAttributes(Attrs);
  F->setCallingConv(Convention);
  for (StringRef Key : {"target-cpu", "tune-cpu", "target-features"})
    if (Model.hasFnAttribute(Key))
      F->addFnAttr(Model.getFnAttribute(Key));
  F->setUWTableKind(UWTableKind::Async);
  F->setDoesNotThrow();
  BasicBlock::Create(M.getContext(), "", F);
  Settings::read(M).place(*F, Side == HostSide ? Role::Host : Role::Internal,
                          Side);
  return F;
}

void hive::emitReturn(IRBuilderBase &B, Value *Result) {
  if (B.getCurrentFunctionReturnType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Result);
}
