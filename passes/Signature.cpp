//===- Signature.cpp - How a call's arguments are passed ------------------===//

#include "passes/Signature.h"

#include "passes/Registers.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral SizeKey = "hive-size";
static constexpr StringLiteral VaListKey = "hive-va-list";
static constexpr StringLiteral SavesAllKey = "no_caller_saved_registers";

static Attribute getSizeAttribute(LLVMContext &C, uint64_t Size) {
  return Attribute::get(C, SizeKey, utostr(Size));
}

Attribute hive::getVaListAttribute(LLVMContext &C) {
  return Attribute::get(C, VaListKey);
}

static bool holdsVaList(const AllocaInst &Copy) {
  const auto *Ty = dyn_cast<StructType>(Copy.getAllocatedType());
  return Ty && Ty->hasName() && Ty->getName() == "struct.__va_list";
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
    if (auto *Copy = dyn_cast<AllocaInst>(Call.getArgOperand(I))) {
      Size = Copy->getAllocationSize(Call.getDataLayout());
      if (holdsVaList(*Copy))
        Call.addParamAttr(I, getVaListAttribute(Call.getContext()));
    }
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
        Attribute::Nest, Attribute::SExt, Attribute::ZExt,
        Attribute::StackAlignment})
    if (All.hasAttribute(Kind))
      Kept.addAttribute(All.getAttribute(Kind));
  for (const StringRef Key : {SizeKey, VaListKey, SavesAllKey})
    if (All.hasAttribute(Key))
      Kept.addAttribute(All.getAttribute(Key));
  if (Kept.hasAttributes() && All.getAlignment())
    Kept.addAlignmentAttr(All.getAlignment());
  return AttributeSet::get(C, Kept);
}

static AttributeList keepABI(AttributeList All, const FunctionType &Ty) {
  LLVMContext &C = Ty.getContext();
  SmallVector<AttributeSet> Params;
  for (unsigned I = 0; I != Ty.getNumParams(); ++I)
    Params.push_back(keepABI(C, All.getParamAttrs(I)));
  return AttributeList::get(C, keepABI(C, All.getFnAttrs()),
                            keepABI(C, All.getRetAttrs()), Params);
}

static bool hasWideVector(const Type *Ty) {
  if (Ty->isVectorTy())
    return Ty->getPrimitiveSizeInBits().getKnownMinValue() > 128;
  return any_of(Ty->subtypes(), hasWideVector);
}

/// A vector's registers depend on the extensions, and so does the width of the
/// registers that another convention preserves.
static StringRef getABIFeatures(const Signature &Sig, const Function &Caller) {
  if (!isX86(*Caller.getParent()))
    return "";
  if (hasWideVector(Sig.FlatType) || Sig.Convention != CallingConv::C ||
      Sig.Attrs.hasFnAttrs())
    for (const StringRef Feature : {"+avx512f", "+avx"})
      if (hasFeature(Caller, Feature))
        return Feature;
  return "+sse2";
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
  Features = getABIFeatures(*this, *Call.getFunction());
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

Signature Signature::withVaList() const {
  LLVMContext &C = FlatType->getContext();
  Signature Result = withPointer();
  Result.Attrs = Attrs.addParamAttribute(C, FlatType->getNumParams(),
                                         getVaListAttribute(C));
  return Result;
}

StringRef Signature::findObstacle() const {
  switch (Convention) {
  case CallingConv::Swift:
  case CallingConv::SwiftTail:
    return "a message cannot carry the special registers of swiftcall";
  case CallingConv::X86_VectorCall:
    return "the linker would read the name of a vectorcall function as a "
           "symbol version";
  case CallingConv::X86_INTR:
    return "an interrupt handler is not called, and does not return, as a "
           "function";
  default:
    return "";
  }
}

bool Signature::isVaList(unsigned I) const {
  return Attrs.hasParamAttr(I, VaListKey);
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

/// Makes F run on any x86-64 that has Features. It keeps the defences against
/// speculation that it has, which are features too.
static void limitProcessor(Function &F, StringRef Features) {
  std::string Kept = Features.str();
  for (const StringRef Feature : getFeatures(F))
    for (const StringRef Defence : {"+retpoline", "+lvi", "+seses", "+harden"})
      if (Feature.starts_with(Defence))
        Kept += ("," + Feature).str();
  F.addFnAttr("target-cpu", "x86-64");
  F.addFnAttr("target-features", Kept);
}

Function *Signature::createFunction(const Twine &Name, StringRef Side,
                                    Function &Model) const {
  Module &M = *Model.getParent();
  Function *F =
      Function::Create(FlatType, GlobalValue::InternalLinkage, Name, M);
  F->setAttributes(Attrs);
  F->setCallingConv(Convention);
  for (StringRef Key :
       {"target-cpu", "tune-cpu", "target-features", "frame-pointer"})
    if (Model.hasFnAttribute(Key))
      F->addFnAttr(Model.getFnAttribute(Key));
  if (!Features.empty())
    limitProcessor(*F, Features);
  F->setUWTableKind(UWTableKind::Async);
  F->setDoesNotThrow();
  BasicBlock::Create(M.getContext(), "", F);
  Settings::read(M).place(*F, Side == HostSide ? Role::Host : Role::Internal,
                          Side);
  return F;
}

CallInst *hive::emitNamedCall(IRBuilderBase &B, StringRef Name, Type *Result,
                              ArrayRef<Value *> Args) {
  SmallVector<Type *> Params;
  for (const Value *Arg : Args)
    Params.push_back(Arg->getType());
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          Name, FunctionType::get(Result, Params, false)),
                      Args);
}

CallInst *hive::emitRuntimeCall(IRBuilderBase &B, StringRef Name, Type *Result,
                                ArrayRef<Value *> Args) {
  const StringRef Domain = getSide(*B.GetInsertBlock()->getParent());
  return emitNamedCall(B, getNameInDomain(Name, Domain), Result, Args);
}

void hive::emitReturn(IRBuilderBase &B, Value *Result) {
  if (B.getCurrentFunctionReturnType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Result);
}
