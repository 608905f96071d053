//===- Exits.cpp - Functions by which a call leaves a domain --------------===//

#include "passes/Exits.h"

#include "passes/Marks.h"
#include "passes/Message.h"
#include "passes/Registers.h"

using namespace llvm;
using namespace hive;

GlobalValue *hive::getCopyIfAny(GlobalValue &Callee, StringRef Domain) {
  Module &M = *Callee.getParent();
  const std::string Name = getNameInDomain(getSymbolName(Callee), Domain);
  if (GlobalValue *Copy = M.getNamedValue(Name))
    return Copy;
  return Function::Create(cast<FunctionType>(Callee.getValueType()),
                          GlobalValue::ExternalWeakLinkage, Name, M);
}

/// Callee's door, which is a weak reference if Callee may be an entry in some
/// other file. Null if it certainly has none that a domain can take.
static GlobalVariable *findDoor(GlobalValue &Callee, const Signature &Sig) {
  if (Sig.CalleeType->isVarArg() || Sig.CalleeType != Callee.getValueType() ||
      getRole(Callee) == Role::Host)
    return nullptr;
  Module &M = *Callee.getParent();
  const std::string Name = (getSymbolName(Callee) + HIVE_DOOR_SUFFIX).str();
  GlobalVariable *Door = M.getNamedGlobal(Name);
  if (Door || !(Callee.isDeclarationForLinker() || Callee.isInterposable()))
    return Door;
  return new GlobalVariable(M, Type::getInt8Ty(M.getContext()),
                            /*isConstant=*/true,
                            GlobalValue::ExternalWeakLinkage, nullptr, Name);
}

static SmallVector<Value *> getArguments(IRBuilderBase &B,
                                         const Signature &Sig) {
  SmallVector<Value *> Args(
      make_pointer_range(B.GetInsertBlock()->getParent()->args()));
  Args.truncate(Sig.FlatType->getNumParams());
  return Args;
}

/// Returns the result of calling Pointer if that is the domain's own code, and
/// leaves B where it is not.
static void emitCallIfInside(IRBuilderBase &B, const Signature &Sig,
                             Value *Pointer) {
  Function *F = B.GetInsertBlock()->getParent();
  auto *Inside = BasicBlock::Create(B.getContext(), "own", F);
  auto *Outside = BasicBlock::Create(B.getContext(), "foreign", F);
  B.CreateCondBr(isInWindow(B, Pointer), Inside, Outside);
  B.SetInsertPoint(Inside);
  CallInst *Call = Sig.emitCall(B, Pointer, getArguments(B, Sig));
  Call->setTailCallKind(CallInst::TCK_NoTail);
  emitReturn(B, Call);
  B.SetInsertPoint(Outside);
}

GlobalVariable *Exits::getCallOutDoor(const Signature &Sig, Function &Model) {
  GlobalVariable *&Door = CallOutDoors[Sig.getKey()];
  if (!Door)
    Door = Message(Sig, Model.getDataLayout())
               .emitDoor("__hive_call_out." + Twine(CallOutDoors.size()),
                         /*Body=*/nullptr, Model);
  return Door;
}

void Exits::emitExit(IRBuilderBase &B, const Signature &Sig, Value *Door,
                     Value *Target) {
  Function &F = *B.GetInsertBlock()->getParent();
  const Message Msg(Sig, F.getDataLayout());
  const auto *Known = dyn_cast_or_null<GlobalVariable>(Door);
  if (!Door) {
    Door = getCallOutDoor(Sig, F);
  } else if (!Known || Known->isDeclaration()) {
    // A caller that has the entry's type wrong goes by way of its stub, which
    // takes what it finds in registers, as the plain build would.
    Value *CallOut = getCallOutDoor(Sig, F);
    Door = B.CreateSelect(B.CreateIsNull(Door), CallOut, Door);
    Door = B.CreateSelect(Msg.emitFits(B, Door), Door, CallOut, "door");
  }

  // No other side could read the arguments of a va_list where they are.
  SmallVector<Value *> Args = getArguments(B, Sig);
  SmallVector<std::pair<Value *, Value *>> Loans;
  for (auto [I, Arg] : enumerate(Args)) {
    if (!Sig.isVaList(I))
      continue;
    Value *Size = IRBuilder<>(&F.getEntryBlock(), F.getEntryBlock().begin())
                      .CreateAlloca(B.getInt64Ty(), nullptr, "size");
    Arg = emitRuntimeCall(B, "__hive_lend_va_list", B.getPtrTy(), {Arg, Size});
    Loans.emplace_back(Arg, Size);
  }
  Value *Result = Msg.emitCrossing(B, Args, Door, Target);
  for (auto [Loan, Size] : Loans)
    emitRuntimeCall(B, "__hive_return_va_list", B.getVoidTy(),
                    {Loan, B.CreateLoad(B.getInt64Ty(), Size)});
  emitReturn(B, Result);
}

Function *Exits::getCrossing(CallInst &Call, GlobalValue &Callee) {
  const StringRef Domain = getSide(*Call.getFunction());
  const Signature Sig(Call);
  Function *&F = Made[{Domain, &Callee, Sig.getKey()}];
  if (F)
    return F;
  F = Sig.createFunction(
      getNameInDomain(getSymbolName(Callee) + ".out." + Twine(Made.size()),
                      Domain),
      Domain, *Call.getFunction());
  IRBuilder<> B(&F->getEntryBlock());
  emitExit(B, Sig, findDoor(Callee, Sig), &Callee);
  return F;
}

GlobalValue *Exits::getWrapper(CallInst &Call, GlobalValue &Callee) {
  const StringRef Domain = getSide(*Call.getFunction());
  GlobalValue *Existing = getCopyIfAny(Callee, Domain);
  if (!Existing->hasExternalWeakLinkage())
    return Existing;

  const Signature Sig(Call);
  Function *F = Sig.createFunction("", Domain, *Call.getFunction());
  F->setLinkage(GlobalValue::WeakAnyLinkage);
  F->takeName(Existing);
  Existing->replaceAllUsesWith(F);
  Existing->eraseFromParent();

  // The scanner refuses a direct branch to what may be host code, even one
  // that is never taken.
  IRBuilder<> B(&F->getEntryBlock());
  Value *Pointer = hideValue(B, &Callee);
  emitCallIfInside(B, Sig, Pointer);
  emitExit(B, Sig, findDoor(Callee, Sig), Pointer);
  return F;
}

Function *Exits::getRouter(CallInst &Call, ConstantInt *Mark) {
  const StringRef Domain = getSide(*Call.getFunction());
  const Signature Sig(Call);
  Function *&F = Made[{Domain, Mark, Sig.getKey()}];
  if (F)
    return F;
  F = Sig.withPointer().createFunction(
      getNameInDomain("__hive_router." + Twine(Made.size()), Domain), Domain,
      *Call.getFunction());
  F->addFnAttr(Attribute::Cold);

  IRBuilder<> B(&F->getEntryBlock());
  Value *Pointer = F->getArg(F->arg_size() - 1);
  Pointer->setName("pointer");
  Value *Route =
      Mark ? emitRuntimeCall(B, "__hive_route_marked", B.getPtrTy(),
                             {Pointer, getNegatedMark(Mark)})
           : emitRuntimeCall(B, "__hive_route", B.getPtrTy(), Pointer);
  Route->setName("route");
  emitCallIfInside(B, Sig, Route);
  emitExit(B, Sig, Route, Pointer);
  return F;
}
