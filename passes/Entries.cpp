//===- Entries.cpp - Splits each entry into a stub and a body -------------===//
//
//   host        f ──► __hive_enter(f.hive-door)
//   domain D                 └──► f.thunk.hive.D ──► f.hive.D
//
// The stub keeps the name, so an entry has one address. Calls from D, direct or
// by a route, reach the body with no switch.
//
// An entry that handles faults, or has a sandbox's outputs to commit, has a
// front in the host. The stub calls that, and nobody else takes the door.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/Message.h"
#include "passes/Passes.h"
#include "passes/Tables.h"
#include "passes/VaList.h"
#include "passes/Wrappers.h"

#include "llvm/ADT/MapVector.h"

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
static Function *createStub(Function &Body, const Function *Wrapper) {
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
    if (isa<ConstantArray>(U.getUser()))
      return false; // Left to redirectArrays.
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      return true;
    const Function &Caller = *Call->getFunction();
    return &Caller != Wrapper && !(IsFinal && getSide(Caller) == getSide(Body));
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

/// Makes Stub call Front, and returns what Front now calls in place of Stub.
static Function *putInFront(Function &Front, Function &Stub) {
  const Signature Sig(Stub);
  Function *Inner =
      Sig.createFunction(getSymbolName(Stub) + ".stub", HostSide, Stub);
  Stub.replaceUsesWithIf(Inner, [&](Use &U) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    return Call && Call->isCallee(&U) && Call->getFunction() == &Front;
  });
  IRBuilder<> B(&Stub.getEntryBlock());
  CallInst *Call = Sig.emitCall(
      B, &Front, SmallVector<Value *>(make_pointer_range(Stub.args())));
  Call->setTailCall(!Call->hasByValArgument());
  emitReturn(B, Call);
  return Inner;
}

using StubMap = MapVector<Constant *, Function *>;

/// Changing one element of a constant costs as much as changing them all, so a
/// table of entries is rebuilt only once.
static void redirectArrays(const StubMap &Stubs) {
  auto IsArray = [](const User *U) { return isa<ConstantArray>(U); };
  for (Constant *Body : Stubs.keys())
    for (auto It = find_if(Body->users(), IsArray); It != Body->user_end();
         It = find_if(Body->users(), IsArray)) {
      auto *Old = cast<ConstantArray>(*It);
      SmallVector<Constant *> Elements;
      for (Value *Operand : Old->operand_values()) {
        auto *Element = cast<Constant>(Operand);
        Function *Stub = Stubs.lookup(Element);
        Elements.push_back(Stub ? Stub : Element);
      }
      Old->replaceAllUsesWith(ConstantArray::get(Old->getType(), Elements));
      Old->destroyConstant();
    }
}

static void lowerEntry(Function &Body, StubMap &Stubs) {
  const StringRef Domain = getSide(Body);
  if (const StringRef Why = Signature(Body).findObstacle(); !Why.empty()) {
    reportError(Body, "this function cannot be an entry: " + Why);
    return;
  }
  defineResults(Body);
  Function *Wrapper = findWrapper(Body, Domain);
  Function *Front = findFront(Body);
  Function *Stub = createStub(Body, Wrapper);
  Stubs[&Body] = Stub;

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
  GlobalVariable *Door = Msg.emitDoor(
      Name + (Front ? ".front" : ""), Wrapper ? Wrapper : &Body, Body,
      Front && handlesFaults(*Front) ? HIVE_DOOR_RECOVERS : 0);
  fillStub(Front ? *putInFront(*Front, *Stub) : *Stub, Msg, *Door);

  GlobalValue *Address = Stub;
  if (IsWeak)
    Address = GlobalAlias::create(GlobalValue::InternalLinkage, Name, Stub);
  emitRoute(*Address, Domain, Body);
  // Other domains call the stub, in the host, if they cannot do its work.
  if (Body.isVarArg() || Front)
    return;
  emitRoute(*Address, HostSide, *Door);
  if (IsExported) {
    Door->setLinkage(GlobalValue::ExternalLinkage);
    Door->setDSOLocal(true);
  }
}

void hive::lowerEntries(Module &M) {
  StubMap Stubs;
  for (Function *F : getDomainFunctions(M))
    if (getRole(*F) == Role::Entry)
      lowerEntry(*F, Stubs);
  redirectArrays(Stubs);
}
