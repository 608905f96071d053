//===- Check.cpp - Rejects what cannot be protected -----------------------===//
//
// Runs before helpers are cloned, while every function still has the name by
// which Clang can find its source.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Reach.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hive;

static std::string describe(StringRef Side) {
  return Side == HostSide ? "the host" : ("domain '" + Side + "'").str();
}

static std::string quote(const GlobalValue &GV) {
  return ("'" + getSymbolName(GV) + "'").str();
}

static void checkSection(const GlobalObject &GO, StringRef Domain) {
  const auto *Var = dyn_cast<GlobalVariable>(&GO);
  if (GO.hasSection() || (Var && Var->hasImplicitSection()))
    reportError(GO, quote(GO) + " cannot have a section of its own in " +
                        describe(Domain) + "; mark it HIVE_HOST to keep one");
}

static void checkVariable(const GlobalVariable &Var) {
  checkSection(Var, getSide(Var));
  if (Var.isThreadLocal())
    reportError(Var, "the thread-local variable " + quote(Var) +
                         " cannot be private to " + describe(getSide(Var)) +
                         "; mark it HIVE_HOST to leave it public");
}

/// The private libc has these. Any other would return twice through a gate.
static bool isSetjmp(const GlobalValue &GV) {
  const StringRef Name = getSymbolName(GV).ltrim('_');
  return GV.isDeclaration() && getRole(GV) == Role::None &&
         (Name == "setjmp" || Name == "sigsetjmp");
}

static void checkCall(const CallBase &Call, StringRef Domain) {
  auto Reject = [&](const Twine &What, StringRef Why) {
    reportError(Call,
                What + " cannot be used in " + describe(Domain) + ": " + Why);
  };
  constexpr StringLiteral OutOfReach = "its control stack is out of reach";

  const auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (Call.hasFnAttr(Attribute::ReturnsTwice) && !(Callee && isSetjmp(*Callee)))
    Reject(Callee ? quote(*Callee) : "this function", "it returns twice");
  if (Call.isMustTailCall() && (!Callee || Call.getFunctionType()->isVarArg()))
    Reject("an indirect or variadic musttail call",
           "it may have to leave through a gate");

  switch (Call.getIntrinsicID()) {
  case Intrinsic::returnaddress:
  case Intrinsic::addressofreturnaddress:
    Reject("__builtin_return_address", OutOfReach);
    break;
  case Intrinsic::sponentry:
  case Intrinsic::eh_dwarf_cfa:
    Reject("the address of a call frame", OutOfReach);
    break;
  case Intrinsic::frameaddress:
    if (!cast<Constant>(Call.getArgOperand(0))->isNullValue())
      Reject("__builtin_frame_address of a caller", OutOfReach);
    break;
  default:
    break;
  }
}

/// Holding the address of a private function is harmless; calling it is not.
static void checkUses(Instruction &I, StringRef Side) {
  const auto *Call = dyn_cast<CallBase>(&I);
  for (Use &U : I.operands())
    forEachGlobalIn(U, [&](GlobalValue &GV) {
      const Role R = getRole(GV);
      if (getSide(GV) != Side &&
          (R == Role::Var || (R == Role::Fun && Call && Call->isCallee(&U))))
        reportError(I, quote(GV) + " is private to " + describe(getSide(GV)) +
                           ", but " + quote(*I.getFunction()) +
                           " uses it from " + describe(Side));
    });
}

void hive::checkDomains(Module &M) {
  for (const GlobalVariable &Var : M.globals())
    if (isInDomain(Var))
      checkVariable(Var);

  SmallSetVector<StringRef, 4> Sides = getDomains(M);
  Sides.insert(HostSide);
  for (StringRef Side : Sides)
    for (Function *F : Reach(M, Side).Code) {
      if (Side != HostSide)
        checkSection(*F, Side);
      for (Instruction &I : instructions(*F)) {
        checkUses(I, Side);
        if (auto *Call = dyn_cast<CallBase>(&I); Call && Side != HostSide)
          checkCall(*Call, Side);
      }
    }
}
