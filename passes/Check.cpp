//===- Check.cpp - Rejects what cannot be protected -----------------------===//
//
// Runs before helpers are cloned, while every function still has the name by
// which Clang can find its source.
//
//===----------------------------------------------------------------------===//

#include "format/DomainFlags.h"
#include "passes/Passes.h"
#include "passes/Reach.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsX86.h"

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

/// The private libc has these. Any other would return twice through a gate.
static bool isSetjmp(const GlobalValue &GV) {
  const StringRef Name = getSymbolName(GV).ltrim('_');
  return GV.isDeclaration() && getRole(GV) == Role::None &&
         (Name == "setjmp" || Name == "sigsetjmp");
}

/// Clang calls these for an atomic object that no instruction can access.
static bool isGenericAtomic(const GlobalValue &GV) {
  return GV.isDeclaration() &&
         is_contained({"__atomic_load", "__atomic_store", "__atomic_exchange",
                       "__atomic_compare_exchange"},
                      GV.getName());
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
  if (Callee && isGenericAtomic(*Callee))
    Reject("an oversized atomic operation", "it needs libatomic's locks");
  if (isa_and_nonnull<GlobalIFunc>(Callee) && Callee->hasLocalLinkage())
    Reject("the helper " + quote(*Callee),
           "the loader chooses its version, so it cannot be cloned; make it "
           "external to call it in the host");
  if (Call.isMustTailCall() && (!Callee || Call.getFunctionType()->isVarArg()))
    Reject("an indirect or variadic musttail call",
           "it may have to leave through a gate");

  switch (Call.getIntrinsicID()) {
  case Intrinsic::returnaddress:
    if (!cast<Constant>(Call.getArgOperand(0))->isNullValue())
      Reject("__builtin_return_address of a caller", OutOfReach);
    break;
  case Intrinsic::eh_sjlj_setjmp:
  case Intrinsic::eh_sjlj_longjmp:
    Reject("__builtin_setjmp or __builtin_longjmp",
           "it knows only one stack; use setjmp and longjmp");
    break;
  case Intrinsic::addressofreturnaddress:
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

/// The instruction behind an intrinsic that could change a thread's rights.
static StringRef getForbiddenInstruction(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::x86_wrpkru:
    return "wrpkru";
  case Intrinsic::x86_xrstor:
  case Intrinsic::x86_xrstor64:
    return "xrstor";
  case Intrinsic::x86_wrfsbase_32:
  case Intrinsic::x86_wrfsbase_64:
    return "wrfsbase";
  case Intrinsic::x86_wrgsbase_32:
  case Intrinsic::x86_wrgsbase_64:
    return "wrgsbase";
  default:
    return {};
  }
}

static bool usesTiles(const IntrinsicInst &Call) {
  static constexpr StringLiteral Stems[] = {"ldtilecfg", "tcmm", "tcvtrow",
                                            "tdp",       "tile", "tmmul"};
  StringRef Name = Call.getCalledFunction()->getName();
  return Name.consume_front("llvm.x86.") &&
         any_of(Stems, [&](StringRef Stem) { return Name.starts_with(Stem); });
}

/// Where the user asked for I, which may be in a wrapper from <immintrin.h>.
static const Instruction *findOrigin(const Instruction *I, const Reach &R) {
  const Function &F = *I->getFunction();
  if (!F.hasFnAttribute(Attribute::AlwaysInline))
    return I;
  // The earliest caller is nearer to a root, so this ends despite recursion.
  for (const Function *Caller : R.Code) {
    if (Caller == &F)
      break;
    for (const User *U : F.users())
      if (const auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getFunction() == Caller)
        return findOrigin(Call, R);
  }
  return I;
}

static void checkIntrinsic(const IntrinsicInst &Call, const Reach &R,
                           StringRef Side) {
  if (const StringRef Name = getForbiddenInstruction(Call.getIntrinsicID());
      !Name.empty())
    reportError(*findOrigin(&Call, R),
                "the instruction " + Name +
                    " cannot be used in a program with domains: it could "
                    "change a thread's rights");
  else if (Side != HostSide && usesTiles(Call))
    reportError(*findOrigin(&Call, R),
                "AMX cannot be used in " + describe(Side) +
                    ": the gates do not clear its registers");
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
      checkSection(Var, getSide(Var));

  for (const Function *F : getStructors(M))
    if (hasInstances(*F))
      reportError(*F, quote(*F) + " cannot run before or after main: " +
                          describe(getSide(*F)) + " " +
                          whyInstances(getFlags(M, getSide(*F))) +
                          ", and starts from its initial values alone");

  SmallSetVector<StringRef, 4> Sides = getDomains(M);
  const bool HasDomain = !Sides.empty();
  Sides.insert(HostSide);
  for (StringRef Side : Sides) {
    const Reach R(M, Side);
    for (Function *F : R.Code) {
      if (Side != HostSide)
        checkSection(*F, Side);
      for (Instruction &I : instructions(*F)) {
        checkUses(I, Side);
        if (auto *Call = dyn_cast<CallBase>(&I); Call && Side != HostSide)
          checkCall(*Call, Side);
        if (auto *Call = dyn_cast<IntrinsicInst>(&I); Call && HasDomain)
          checkIntrinsic(*Call, R, Side);
      }
    }
  }
}
