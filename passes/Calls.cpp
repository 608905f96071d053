//===- Calls.cpp - Keeps every call on its own side -----------------------===//
//
// After this pass a domain's calls reach only its own code and the gates, and
// the host has no direct call into a domain.
//
//===----------------------------------------------------------------------===//

#include "passes/Exits.h"
#include "passes/Marks.h"
#include "passes/Message.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Registers.h"
#include "passes/Tables.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

static SmallVector<CallBase *> getCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (!Call->isInlineAsm() && !Call->getIntrinsicID())
        Calls.push_back(Call);
  return Calls;
}

/// The function that Call names, through any alias that the link cannot change.
static GlobalValue *getCallee(const CallBase &Call) {
  Value *Callee = Call.getCalledOperand();
  if (auto *Alias = dyn_cast<GlobalAlias>(Callee);
      Alias && !Alias->isInterposable())
    Callee = Alias->getAliasee();
  if (!isa<Function, GlobalAlias>(Callee))
    return nullptr;
  auto *GV = cast<GlobalValue>(Callee);
  return GV->getValueType()->isFunctionTy() ? GV : nullptr;
}

/// Whether only the link can tell which side GV is on.
static bool isUnknown(const GlobalValue &GV) {
  return (GV.isDeclarationForLinker() || GV.isInterposable()) &&
         (getRole(GV) == Role::None || getRole(GV) == Role::Helper);
}

static bool isOwnCode(const GlobalValue &GV, StringRef Domain) {
  if (isGate(GV) ||
      (isUnknown(GV) && GV.getName().ends_with(getNameInDomain("", Domain))))
    return true;
  // A weak reference may be null, which is not in the window.
  return getSide(GV) == Domain && getRole(GV) != Role::Entry &&
         !GV.hasExternalWeakLinkage();
}

/// The code generator expands these in line if it sees their usual names, and
/// binds the calls that it keeps to the private libc.
static bool isFixedComparison(const CallInst &Call, const GlobalValue &Callee) {
  // The large code model would call through a register, which hides the name.
  return Callee.isDeclaration() && isUnknown(Callee) &&
         Call.getModule()->getCodeModel() != CodeModel::Large &&
         (Callee.getName() == "memcmp" || Callee.getName() == "bcmp") &&
         Call.arg_size() == 3 && isa<ConstantInt>(Call.getArgOperand(2));
}

/// An undefined argument would be whatever the domain left in the register.
static void defineArguments(CallInst &Call) {
  for (Use &Arg : Call.args())
    if (isa<UndefValue>(Arg))
      Arg.set(Constant::getNullValue(Arg->getType()));
}

/// Redirects Call to a function of its flat type.
static void redirect(CallInst &Call, GlobalValue &Callee) {
  Call.setCalledFunction(cast<FunctionType>(Callee.getValueType()), &Callee);
}

///   if (pointer is in the domain's window && it has the call's mark)
///     pointer(arguments);
///   else
///     router(arguments, pointer);
///
/// A call by name needs no mark: its pointer comes from no variable.
static void lowerIndirectCall(CallInst &Call, Value *Pointer, Exits &Ways) {
  const bool IsChecked =
      !getCallee(Call) && Settings::read(*Call.getModule()).TypedCalls;
  ConstantInt *Mark = IsChecked ? getMark(Call) : nullptr;
  Function *Router = Ways.getRouter(Call, Mark);
  IRBuilder<> B(&Call);
  if (isa<Constant>(Pointer))
    Pointer = hideValue(B, Pointer);
  Instruction *Inside = nullptr, *Outside = nullptr;
  SplitBlockAndInsertIfThenElse(
      isInWindow(B, Pointer), &Call, &Inside, &Outside,
      MDBuilder(B.getContext()).createLikelyBranchWeights());
  BasicBlock *Join = Call.getParent();

  if (Mark) {
    BasicBlock *Test = Inside->getParent();
    BasicBlock *Marked = Test->splitBasicBlock(Inside);
    Test->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Test);
    B.CreateCondBr(hasMark(B, Pointer, Mark), Marked, Outside->getParent(),
                   MDBuilder(B.getContext()).createLikelyBranchWeights());
  }
  Call.moveBefore(Inside->getIterator());
  Call.setCalledOperand(Pointer);
  // On AArch64, a tail call would branch through a register other than x30.
  Call.setTailCallKind(CallInst::TCK_NoTail);

  SmallVector<Value *> Args(Call.args());
  Args.push_back(Pointer);
  B.SetInsertPoint(Outside);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  CallInst *Routed = Signature(*Router).emitCall(B, Router, Args);

  if (Call.use_empty())
    return;
  B.SetInsertPoint(Join, Join->begin());
  PHINode *Result = B.CreatePHI(Call.getType(), 2);
  Call.replaceAllUsesWith(Result);
  Result->addIncoming(&Call, Call.getParent());
  Result->addIncoming(Routed, Routed->getParent());
}

/// Calls a function that another file defines, for this domain or not.
static void lowerExternalCall(CallInst &Call, GlobalValue &Callee,
                              Exits &Ways) {
  FunctionType *Ty = Call.getFunctionType();
  if (!Ty->isVarArg() && Ty == Callee.getValueType()) {
    Call.setCalledOperand(Ways.getWrapper(Call, Callee));
    return;
  }
  // No one wrapper could serve every file's calls to it.
  IRBuilder<> B(&Call);
  Value *Copy =
      hideValue(B, getCopyIfAny(Callee, getSide(*Call.getFunction())));
  lowerIndirectCall(Call, B.CreateSelect(B.CreateIsNull(Copy), &Callee, Copy),
                    Ways);
}

/// On x86-64 a message between two domains has to fit in a mailbox.
static void checkMessageSize(const CallInst &Call, const GlobalValue &Entry) {
  constexpr uint64_t MailboxSize = 1 << 20; // HIVE_MAILBOX_SIZE
  const uint64_t Size =
      Message(Signature(Call), Call.getDataLayout()).getSize();
  if (isX86(*Call.getModule()) && !Call.getFunctionType()->isVarArg() &&
      Size > MailboxSize)
    reportError(Call, "this call to '" + getSymbolName(Entry) + "' copies " +
                          Twine(Size) +
                          " bytes, but at most 1 MiB can pass by value "
                          "between two domains");
}

/// By callee and domain. A search visits every call to the callee.
using OwnCopies = DenseMap<std::pair<GlobalValue *, StringRef>, GlobalValue *>;

/// The function of Domain that certainly stands for Callee, if any.
static GlobalValue *findOwnCopy(GlobalValue &Callee, StringRef Domain,
                                OwnCopies &Known) {
  auto [Slot, IsNew] = Known.try_emplace({&Callee, Domain});
  if (IsNew && !Callee.isInterposable())
    if (GlobalValue *Own = findRoute(Callee, Domain);
        Own && getSide(*Own) == Domain && !Own->isInterposable())
      Slot->second = Own;
  return Slot->second;
}

static void lowerDomainCall(CallInst &Call, Exits &Ways, OwnCopies &Known) {
  const StringRef Domain = getSide(*Call.getFunction());
  GlobalValue *Callee = getCallee(Call);
  if (Callee && isOwnCode(*Callee, Domain))
    return;
  if (Callee && isFixedComparison(Call, *Callee)) {
    // -fno-plt could also put its address in a register.
    cast<Function>(Callee)->removeFnAttr(Attribute::NonLazyBind);
    return;
  }

  // The optimiser may have resolved a pointer to a helper or to an entry.
  if (Callee)
    if (GlobalValue *Own = findOwnCopy(*Callee, Domain, Known)) {
      Call.setCalledOperand(Own);
      return;
    }

  if (const StringRef Why = Signature(Call).findObstacle(); !Why.empty()) {
    reportError(Call, "this call cannot leave domain '" + Domain + "': " + Why);
    return;
  }
  defineArguments(Call);
  const Role R = Callee ? getRole(*Callee) : Role::None;
  if (R == Role::Stub || (R == Role::Entry && getSide(*Callee) != Domain))
    checkMessageSize(Call, *Callee);
  if (!Callee || R == Role::Fun ||
      (R == Role::Stub && (Callee->isInterposable() ||
                           Callee->getAliaseeObject()->isInterposable())))
    lowerIndirectCall(Call, Call.getCalledOperand(), Ways);
  else if (isUnknown(*Callee) || getSide(*Callee) == Domain)
    lowerExternalCall(Call, *Callee, Ways);
  else
    redirect(Call, *Ways.getCrossing(Call, *Callee));
}

/// These calls trap if they are ever made, but must not fail the scan. A shadow
/// was written for a domain, so any function that it names may be private.
static void hideCallsIntoDomains(Function &F) {
  for (CallBase *Call : getCalls(F)) {
    GlobalValue *Callee = getCallee(*Call);
    if (Callee && (getRole(*Callee) == Role::Fun ||
                   (getRole(F) == Role::Shadow && isUnknown(*Callee)))) {
      IRBuilder<> B(Call);
      Call->setCalledOperand(hideValue(B, Callee));
    }
  }
}

/// Lets a pointer to strcmp, say, reach the domain's own copy.
static void routeExternalFunctions(Module &M, StringRef Domain) {
  for (GlobalValue *GV : Reach(M, Domain).Addressed)
    if (isUnknown(*GV) && !isOwnCode(*GV, Domain) && !findRoute(*GV, Domain))
      emitRoute(*GV, Domain, *getCopyIfAny(*GV, Domain));
}

/// No shared library can stand in for a hidden symbol, so a domain reaches its
/// own code, its doors and the gates with no PLT and no dynamic relocation.
static void hideFromLoader(Module &M) {
  for (GlobalValue &GV : M.global_values()) {
    const StringRef Name = GV.getName();
    if (GV.hasLocalLinkage() ||
        !(isGate(GV) || Name.contains(HIVE_DOMAIN_INFIX) ||
          Name.ends_with(HIVE_DOOR_SUFFIX) ||
          (getRole(GV) == Role::Fun && GV.isDeclaration())))
      continue;
    GV.setVisibility(GlobalValue::HiddenVisibility);
    if (auto *F = dyn_cast<Function>(&GV))
      F->removeFnAttr(Attribute::NonLazyBind);
  }
}

void hive::lowerCalls(Module &M) {
  for (StringRef Domain : getDomains(M))
    routeExternalFunctions(M, Domain);
  for (Function &F : M)
    if (!isInDomain(F))
      hideCallsIntoDomains(F);

  Exits Ways;
  OwnCopies Known;
  for (Function *F : getDomainFunctions(M))
    for (CallBase *Call : getCalls(*F))
      lowerDomainCall(cast<CallInst>(*Call), Ways, Known);
  // Programs for AArch64 are static.
  if (isX86(M))
    hideFromLoader(M);
}
