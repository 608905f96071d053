//===- HostIntegrity.cpp - Protects the host's code pointers --------------===//
//
// For -fhive-host-integrity. runtime/integrity has the functions named here.
//
//   a call through a pointer   if (!marked) __hive_check_call(pointer, -mark);
//   locals that can overflow   go to a second stack, by LLVM's SafeStack
//   setjmp                     writes a record that no pointer leads to
//   longjmp                    reads that, and not the buffer
//
//===----------------------------------------------------------------------===//

#include "passes/Marks.h"
#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Signature.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hive;

static void checkTarget(CallBase &Call) {
  IRBuilder<> B(&Call);
  Value *Pointer = Call.getCalledOperand();
  ConstantInt *Mark = getMark(Call);
  B.SetInsertPoint(SplitBlockAndInsertIfElse(
      hasMark(B, Pointer, Mark), &Call, /*Unreachable=*/false,
      MDBuilder(B.getContext()).createLikelyBranchWeights()));
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  emitNamedCall(B, "__hive_check_call", B.getVoidTy(),
                {Pointer, getNegatedMark(Mark)});
}

///   first = __hive_open_jumps(count);
///   ... result = setjmp(__hive_jump_record(first + i));
///       __hive_name_jump(first + i, first + count, buffer, result); ...
///   __hive_close_jumps(first);
static void protectSetjmps(Function &F, ArrayRef<CallInst *> Setjmps) {
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  Value *Count = B.getInt64(Setjmps.size());
  Value *First = emitNamedCall(B, "__hive_open_jumps", B.getInt64Ty(), Count);

  for (auto [I, Call] : enumerate(Setjmps)) {
    B.SetInsertPoint(Call);
    Value *Buffer = Call->getArgOperand(0);
    Value *Index = B.CreateAdd(First, B.getInt64(I));
    Call->setArgOperand(
        0, emitNamedCall(B, "__hive_jump_record", B.getPtrTy(), Index));
    B.SetInsertPoint(Call->getNextNode());
    emitNamedCall(B, "__hive_name_jump", B.getVoidTy(),
                  {Index, B.CreateAdd(First, Count), Buffer, Call});
  }

  for (BasicBlock &BB : F)
    if (isa<ReturnInst>(BB.getTerminator())) {
      Instruction *TailCall = BB.getTerminatingMustTailCall();
      B.SetInsertPoint(TailCall ? TailCall : BB.getTerminator());
      emitNamedCall(B, "__hive_close_jumps", B.getVoidTy(), First);
    }
}

static constexpr StringRef SetjmpNames[] = {"setjmp", "_setjmp", "sigsetjmp",
                                            "__sigsetjmp"};
static constexpr StringRef LongjmpNames[] = {"longjmp", "_longjmp",
                                             "siglongjmp", "__longjmp_chk"};

static bool calls(const CallBase &Call, ArrayRef<StringRef> Names) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  return Callee && !Call.arg_empty() &&
         is_contained(Names, getSymbolName(*Callee));
}

static bool isProtected(const Function &F) {
  return !F.isDeclarationForLinker() && !isInDomain(F) &&
         !F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation) &&
         !F.hasFnAttribute(Attribute::Naked);
}

/// Replaces its address too, which libpng's users pass on.
static void redirectLongjmp(Function &Longjmp) {
  Value *Checked = Longjmp.getParent()
                       ->getOrInsertFunction("__hive_checked_longjmp",
                                             Longjmp.getFunctionType())
                       .getCallee();
  Longjmp.replaceUsesWithIf(Checked, [](const Use &U) {
    const auto *I = dyn_cast<Instruction>(U.getUser());
    return !I || isProtected(*I->getFunction());
  });
}

static void protect(Function &F) {
  SmallVector<CallBase *> Indirect;
  SmallVector<CallInst *> Setjmps;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    if (Call->isIndirectCall())
      Indirect.push_back(Call);
    else if (isa<CallInst>(Call) && calls(*Call, SetjmpNames))
      Setjmps.push_back(cast<CallInst>(Call));
    else if (calls(*Call, {"makecontext"}))
      reportError(*Call, "-fhive-host-integrity cannot be used with "
                         "makecontext: its contexts would share a stack");
  }

  F.addFnAttr(Attribute::SafeStack);
  if (!Setjmps.empty())
    protectSetjmps(F, Setjmps);
  for (CallBase *Call : Indirect)
    checkTarget(*Call);
}

/// Has SafeStack call for its pointer. A thread then gets its second stack on
/// demand, however it was started.
static void askForUnsafeStacks(Module &M) {
  constexpr StringLiteral Name = "safestack-use-pointer-address";
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option || Option->addOccurrence(0, Name, "true"))
    M.getContext().emitError("this LLVM lacks the option -" + Name);
}

void hive::protectHost(Module &M) {
  if (!Settings::read(M).HostIntegrity)
    return;
  askForUnsafeStacks(M);
  for (Function &F : M)
    if (isProtected(F))
      protect(F);
    else if (F.isDeclaration() && is_contained(LongjmpNames, getSymbolName(F)))
      redirectLongjmp(F);
}
