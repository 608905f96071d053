//===- Temporaries.cpp - Makes hidden stack objects explicit --------------===//
//
// For some operations the code generator takes the address of a slot on the
// control stack, which C code must not reach. This pass rewrites them to
// use an alloca, which hive-split-stack will move, and refuses the few that C
// code cannot otherwise use. The machine passes deal with vector indices.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/Signature.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hive;

static AllocaInst *createSlot(IRBuilderBase &B, Type *Ty) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
}

static unsigned countLanes(Type *Ty) {
  return cast<FixedVectorType>(Ty)->getNumElements();
}

static StringRef getLibmSuffix(const IRBuilderBase &B, const Type &Ty) {
  if (Ty.isFloatTy())
    return "f";
  if (Ty.isDoubleTy())
    return "";
  return Ty.isFP128Ty() && isX86(B) ? "f128" : "l";
}

/// Calls the libm function Name for X's type, with an optional second result
/// that it stores through a pointer.
static Value *callLibm(IRBuilderBase &B, StringRef Name, Value *X,
                       Value *Out = nullptr) {
  SmallVector<Value *, 2> Args = {X};
  SmallVector<Type *, 2> Params = {X->getType()};
  if (Out) {
    Args.push_back(Out);
    Params.push_back(Out->getType());
  }
  Type *Ty = X->getType();
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          (Name + getLibmSuffix(B, *Ty)).str(),
                          FunctionType::get(Ty, Params, false)),
                      Args);
}

/// The one or two results of the intrinsic ID, for a scalar.
static SmallVector<Value *, 2> lowerScalarMath(IRBuilderBase &B,
                                               Intrinsic::ID ID, Value *X) {
  if (X->getType()->is16bitFPTy())
    X = B.CreateFPExt(X, B.getFloatTy());
  if (ID == Intrinsic::sincos)
    return {callLibm(B, "sin", X), callLibm(B, "cos", X)};
  if (ID == Intrinsic::sin || ID == Intrinsic::cos)
    return {callLibm(B, ID == Intrinsic::sin ? "sin" : "cos", X)};
  const bool IsFrexp = ID == Intrinsic::frexp;
  AllocaInst *Out = createSlot(B, IsFrexp ? B.getInt32Ty() : X->getType());
  return {callLibm(B, IsFrexp ? "frexp" : "modf", X, Out),
          B.CreateLoad(Out->getAllocatedType(), Out)};
}

static Value *lowerMath(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *, 2> Results;
  if (Call.getType()->isStructTy())
    for (Type *Ty : Call.getType()->subtypes())
      Results.push_back(PoisonValue::get(Ty));
  else
    Results.push_back(PoisonValue::get(Call.getType()));

  Value *X = Call.getArgOperand(0);
  const bool IsVector = X->getType()->isVectorTy();
  const unsigned Lanes = IsVector ? countLanes(X->getType()) : 1;
  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    const SmallVector<Value *, 2> Parts =
        lowerScalarMath(B, Call.getIntrinsicID(),
                        IsVector ? B.CreateExtractElement(X, Lane) : X);
    for (auto [Result, Part] : zip_equal(Results, Parts)) {
      Type *Ty = Result->getType()->getScalarType();
      Value *V = Ty->isIntegerTy() ? B.CreateSExtOrTrunc(Part, Ty)
                                   : B.CreateFPCast(Part, Ty);
      Result = IsVector ? B.CreateInsertElement(Result, V, Lane) : V;
    }
  }

  if (!Call.getType()->isStructTy())
    return Results.front();
  Value *Pair = PoisonValue::get(Call.getType());
  for (auto [Index, Result] : enumerate(Results))
    Pair = B.CreateInsertValue(Pair, Result, Index);
  return Pair;
}

/// Returns what replaces I, or null to keep it.
static Value *lower(Instruction &I) {
  IRBuilder<> B(&I);
  auto *Call = dyn_cast<CallInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  // A sine and a cosine of one value would be merged into sincos.
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::sincos:
  case Intrinsic::frexp:
  case Intrinsic::modf:
    return lowerMath(B, *Call);
  // The private libc cannot have this, so it has to be seen as a call out.
  case Intrinsic::clear_cache:
    if (isX86(B))
      return nullptr;
    return B.CreateCall(I.getModule()->getOrInsertFunction(
                            "__clear_cache", Call->getFunctionType()),
                        {Call->getArgOperand(0), Call->getArgOperand(1)});
  default:
    return nullptr;
  }
}

static bool isScalable(const Instruction &I) {
  return I.getType()->isScalableTy() ||
         any_of(I.operand_values(),
                [](const Value *V) { return V->getType()->isScalableTy(); }) ||
         (isa<AllocaInst>(I) &&
          cast<AllocaInst>(I).getAllocatedType()->isScalableTy());
}

/// The type and alignment of what I accesses, if it does so atomically.
static std::optional<std::pair<Type *, Align>>
getAtomicAccess(const Instruction &I) {
  if (!I.isAtomic() || isa<FenceInst>(I))
    return std::nullopt;
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return {{RMW->getType(), RMW->getAlign()}};
  if (const auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I))
    return {{CAS->getNewValOperand()->getType(), CAS->getAlign()}};
  return {{getLoadStoreType(&I), getLoadStoreAlignment(&I)}};
}

/// Clang never uses byval for AArch64: it passes a pointer to a copy itself.
static bool usesByVal(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getAttributes().hasAttrSomewhere(Attribute::ByVal);
}

static StringRef findObstacle(const Instruction &I) {
  const bool IsX86 = isX86(*I.getModule());
  if (isScalable(I))
    return "a scalable vector";
  // Only libatomic could perform these, and its locks are the host's.
  if (const auto Access = getAtomicAccess(I)) {
    const uint64_t Size = I.getDataLayout().getTypeStoreSize(Access->first);
    if (Size > 16 || Size > Access->second.value())
      return "a misaligned or oversized atomic operation";
    if (Size == 16 && IsX86 && !hasFeature(*I.getFunction(), "+cx16"))
      return "without -mcx16, a 16-byte atomic operation";
  }
  if (!IsX86 && usesByVal(I))
    return "a byval argument";
  return isa<VAArgInst>(I) ? "the va_arg instruction" : "";
}

static void exposeTemporariesIn(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (const StringRef What = findObstacle(I); !What.empty()) {
      reportError(I, What + " cannot be used in domain '" + getSide(F) + "'");
      // The passes that follow could not handle it either.
      F.deleteBody();
      return;
    }
    if (Value *New = lower(I)) {
      I.replaceAllUsesWith(New);
      I.eraseFromParent();
    }
  }
}

void hive::exposeTemporaries(Module &M) {
  for (Function *F : getDomainFunctions(M))
    exposeTemporariesIn(*F);
}
