//===- Entries.cpp - Splits each entry into a stub and a body -------------===//
//
//   host        f ──► __hive_enter(f.hive-door)
//   domain D                 └──► f.thunk.hive.D ──► f.hive.D
//
// The stub keeps the name, so an entry has one address. Calls from D, direct or
// by a route, reach the body with no switch.
//
//===----------------------------------------------------------------------===//

#include "passes/Message.h"
#include "passes/Passes.h"
#include "passes/Tables.h"
#include "passes/VaList.h"

using namespace llvm;
using namespace hive;

/// An undefined result would be whatever the domain left in the register.
static void defineResults(Function &Body) {
  for (BasicBlock &BB : Body)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      if (isa_and_nonnull<UndefValue>(Return->getReturnValue()))
        Return->setOperand(0, Constant::getNullValue(Body.getReturnType()));
}

/// Makes the function that takes over Body's name, linkage and address.
static Function *createStub(Function &Body) {
  Signature Sig(Body);
  Sig.FlatType = Sig.CalleeType;
  Function *Stub = Sig.createFunction("", HostSide, Body);
  setRole(*Stub, Role::Stub);
  Stub->takeName(&Body);
  Stub->setLinkage(Body.getLinkage());
  Stub->setVisibility(Body.getVisibility());
  Stub->setDSOLocal(Body.isDSOLocal());

  // Another file may replace a weak entry, even for its own domain.
  const bool IsFinal = !Stub->isInterposable();
  Body.replaceUsesWithIf(Stub, [&](Use &U) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    return !(IsFinal && Call && Call->isCallee(&U) &&
             getSide(*Call->getFunction()) == getSide(Body));
  });
  return Stub;
}

static void fillStub(Function &Stub, const Message &Msg, GlobalVariable &Door) {
  IRBuilder<> B(&Stub.getEntryBlock());
  SmallVector<Value *> Args(make_pointer_range(Stub.args()));
  if (Stub.isVarArg()) {
    Args.push_back(
        B.CreateAlloca(getVaListType(*Stub.getParent()), {}, "list"));
    B.CreateIntrinsic(Intrinsic::vastart, B.getPtrTy(), Args.back());
  }
  Value *Result = Msg.emitCrossing(B, Args, &Door, /*Target=*/nullptr);
  if (Stub.isVarArg())
    B.CreateIntrinsic(Intrinsic::vaend, B.getPtrTy(), Args.back());
  emitReturn(B, Result);
}

static void lowerEntry(Function &Body) {
  const StringRef Domain = getSide(Body);
  if (const StringRef Why = Signature(Body).findObstacle(); !Why.empty()) {
    reportError(Body, "this function cannot be an entry: " + Why);
    return;
  }
  defineResults(Body);
  Function *Stub = createStub(Body);

  // The other symbols of a weak entry would outlive its replacement, so they
  // stay local, under names that leave the usual ones free.
  const bool IsWeak = Stub->isInterposable();
  const bool IsExported = !IsWeak && !Stub->hasLocalLinkage();
  const std::string Name =
      (getSymbolName(*Stub) + (IsWeak ? ".weak" : "")).str();
  Body.setName(getNameInDomain(Name, Domain));
  Body.setComdat(nullptr);
  Body.setLinkage(IsExported ? GlobalValue::ExternalLinkage
                             : GlobalValue::InternalLinkage);
  setRole(Body, Role::Internal);

  // hive-variadics gives the body the parameter that takes the stub's va_list.
  const Signature Sig(Body);
  const Message Msg(Body.isVarArg() ? Sig.withVaList() : Sig,
                    Body.getDataLayout());
  GlobalVariable *Door = Msg.emitDoor(Name, &Body, Body);
  fillStub(*Stub, Msg, *Door);

  GlobalValue *Address = Stub;
  if (IsWeak)
    Address = GlobalAlias::create(GlobalValue::InternalLinkage, Name, Stub);
  emitRoute(*Address, Domain, Body);
  // Other domains cannot pass a va_list: they call the stub, in the host.
  if (Body.isVarArg())
    return;
  emitRoute(*Address, HostSide, *Door);
  if (IsExported) {
    Door->setLinkage(GlobalValue::ExternalLinkage);
    Door->setDSOLocal(true);
  }
}

void hive::lowerEntries(Module &M) {
  for (Function *F : getDomainFunctions(M))
    if (getRole(*F) == Role::Entry)
      lowerEntry(*F);
}
