//===- ThreadLocals.cpp - Moves private thread-locals to the lane ---------===//
//
// A domain's thread-local x becomes an ordinary variable, x.hive.D, in a
// template of which each of the domain's lanes has a copy:
//
//     &x = lane + HIVE_LANE_THREAD_LOCALS + (&x.hive.D - &template)
//
// An instance makes its own copies, and __hive_thread_locals_here()
// stands for the first two terms.
//
// A file that declares x without its annotation cannot tell it from one of the
// host's. It refers to x.hive.D weakly, and uses the host's x if that is null.
// So that such a file links, x also stays defined, as a hidden placeholder.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"
#include "passes/Registers.h"
#include "passes/Signature.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

/// The template starts on a page, and on x86-64 no larger boundary.
static constexpr Align LargestAlign = Align::Constant<4096>();

static GlobalVariable *declare(Module &M, StringRef Name, bool IsWeak) {
  return M.getOrInsertGlobal(Name, Type::getInt8Ty(M.getContext()), [&] {
    auto *Var = new GlobalVariable(M, Type::getInt8Ty(M.getContext()),
                                   /*isConstant=*/false,
                                   IsWeak ? GlobalValue::ExternalWeakLinkage
                                          : GlobalValue::ExternalLinkage,
                                   nullptr, Name);
    Var->setVisibility(GlobalValue::HiddenVisibility);
    return Var;
  });
}

static GlobalVariable *getTemplateStart(Module &M, StringRef Domain) {
  return declare(M, getNameInDomain(HIVE_THREAD_LOCALS_SYMBOL, Domain),
                 /*IsWeak=*/false);
}

/// DWARF can name only one symbol in a location. So that one is a pair of words
/// beside the variable, which hold the two addresses that the formula needs.
static void describeInLane(GlobalVariable &From, GlobalVariable &To) {
  SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
  From.getDebugInfo(Descriptions);
  if (Descriptions.empty())
    return;
  From.eraseMetadata(LLVMContext::MD_dbg);
  Module &M = *To.getParent();
  if (hasInstances(M, getSide(To)))
    return;

  Constant *Words =
      ConstantStruct::getAnon({&To, getTemplateStart(M, getSide(To))});
  auto *Pair =
      new GlobalVariable(M, Words->getType(), /*isConstant=*/false,
                         GlobalValue::PrivateLinkage, Words, "hive.location");
  Pair->setSection(To.getSection());
  Pair->setAlignment(Align::Of<uint64_t>());
  appendToCompilerUsed(M, Pair);

  using namespace dwarf;
  for (const DIGlobalVariableExpression *Old : Descriptions) {
    // clang-format off
    SmallVector<uint64_t> Formula = {
        DW_OP_dup, DW_OP_deref,
        DW_OP_swap, DW_OP_plus_uconst, sizeof(uint64_t), DW_OP_deref,
        DW_OP_minus};
    // clang-format on
    describeLaneAddress(M, HIVE_LANE_THREAD_LOCALS, Formula);
    Formula.push_back(DW_OP_plus);
    Pair->addDebugInfo(DIGlobalVariableExpression::get(
        M.getContext(), Old->getVariable(),
        DIExpression::prependOpcodes(Old->getExpression(), Formula)));
  }
}

static GlobalVariable *defineInTemplate(GlobalVariable &Var, StringRef Stem) {
  Module &M = *Var.getParent();
  const StringRef Domain = getSide(Var);
  const Align A = M.getDataLayout().getPreferredAlign(&Var);
  if (A > LargestAlign)
    reportError(Var, "the private thread-local variable '" + Stem +
                         "' cannot be aligned to more than " +
                         Twine(LargestAlign.value()) + " bytes");
  auto *New = new GlobalVariable(M, Var.getValueType(), /*isConstant=*/false,
                                 Var.getLinkage(), Var.getInitializer());
  New->setAttributes(Var.getAttributes());
  New->setAlignment(A);
  New->setSection(getNameInDomain(".data", Domain) +
                  HIVE_THREAD_LOCALS_INFIX "." + Stem.str());
  describeInLane(Var, *New);
  return New;
}

namespace {

class ThreadLocalLowering {
public:
  explicit ThreadLocalLowering(Module &M) : M(M) {}
  void run();

private:
  GlobalValue *getInTemplate(GlobalValue &GV, StringRef Domain);
  void lowerUse(Use &U, GlobalValue &GV, StringRef Domain);

  Module &M;
  /// The private thread-locals, and what stands for each in the template.
  MapVector<GlobalValue *, GlobalValue *> Moved;
};

} // namespace

/// The private libc's names already say whose they are.
static bool isOwnName(const GlobalValue &GV, StringRef Domain) {
  return GV.getName().ends_with(getNameInDomain("", Domain));
}

static bool isOwn(const GlobalValue &GV, StringRef Domain) {
  return getSide(GV) == Domain || (GV.isDeclaration() && isOwnName(GV, Domain));
}

static bool mayBeOwn(const GlobalValue &GV, StringRef Domain) {
  return isOwn(GV, Domain) || (getRole(GV) == Role::None &&
                               (GV.isDeclaration() || GV.isInterposable()));
}

GlobalValue *ThreadLocalLowering::getInTemplate(GlobalValue &GV,
                                                StringRef Domain) {
  if (!isOwn(GV, Domain))
    return declare(M, getNameInDomain(getSymbolName(GV), Domain),
                   /*IsWeak=*/true);
  if (GlobalValue *Known = Moved.lookup(&GV))
    return Known;

  GlobalValue *New = nullptr;
  StringRef Stem = getSymbolName(GV);
  Stem.consume_back(getNameInDomain("", Domain));
  if (GV.isDeclaration())
    New = new GlobalVariable(M, GV.getValueType(), /*isConstant=*/false,
                             GV.getLinkage(), nullptr);
  else if (auto *Var = dyn_cast<GlobalVariable>(&GV))
    New = defineInTemplate(*Var, Stem);
  else
    New = GlobalAlias::create(GV.getLinkage(), "",
                              getInTemplate(*GV.getAliaseeObject(), Domain));
  if (isOwnName(GV, Domain)) {
    New->takeName(&GV);
    if (!GV.isDeclaration())
      GV.setLinkage(GlobalValue::PrivateLinkage);
  } else {
    New->setName(getNameInDomain(Stem, Domain));
  }
  if (!New->hasLocalLinkage())
    New->setVisibility(GlobalValue::HiddenVisibility);
  Moved[&GV] = New;
  return New;
}

static bool isAddressCall(const User &U) {
  const auto *Call = dyn_cast<IntrinsicInst>(&U);
  return Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address;
}

void ThreadLocalLowering::lowerUse(Use &U, GlobalValue &GV, StringRef Domain) {
  auto *I = cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(I);
  IRBuilder<> B(Phi ? Phi->getIncomingBlock(U)->getTerminator() : I);

  const bool IsCertain = isOwn(GV, Domain) || Moved.contains(&GV);
  GlobalValue *Initial = Moved.lookup(&GV);
  if (!Initial)
    Initial = getInTemplate(GV, Domain);
  Value *Offset = B.CreateSub(
      B.CreatePtrToInt(Initial, B.getInt64Ty()),
      B.CreatePtrToInt(getTemplateStart(M, Domain), B.getInt64Ty()));
  Value *Address = B.CreatePtrAdd(
      hasInstances(M, Domain)
          ? emitRuntimeCall(B, "__hive_thread_locals_here", B.getPtrTy(), {})
          : getLaneAddress(B, HIVE_LANE_THREAD_LOCALS),
      Offset);
  if (!IsCertain) {
    Value *Public = B.CreateThreadLocalAddress(&GV);
    Address = B.CreateSelect(B.CreateIsNull(Initial), Public, Address);
  }

  if (Phi) {
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), Address);
  } else if (isAddressCall(*I)) {
    I->replaceAllUsesWith(Address);
    I->eraseFromParent();
  } else {
    U.set(Address);
  }
}

/// It keeps its size, so that code which Hive did not compile can do no harm.
static void leavePlaceholder(GlobalValue &GV) {
  GV.removeDeadConstantUsers();
  if (GV.use_empty() && (GV.hasLocalLinkage() || GV.isDeclaration())) {
    GV.eraseFromParent();
    return;
  }
  if (!GV.hasLocalLinkage())
    GV.setVisibility(GlobalValue::HiddenVisibility);
  if (auto *Var = dyn_cast<GlobalVariable>(&GV); Var && !GV.isDeclaration()) {
    Var->setInitializer(Constant::getNullValue(Var->getValueType()));
    Var->setAttributes({});
    setRole(*Var, Role::Host);
  }
}

void ThreadLocalLowering::run() {
  SmallVector<GlobalValue *> ThreadLocals;
  for (GlobalValue &GV : M.global_values())
    if (GV.isThreadLocal())
      ThreadLocals.push_back(&GV);

  for (GlobalValue *GV : ThreadLocals) {
    // The general models would call the host's dynamic linker.
    if (GV->getThreadLocalMode() != GlobalValue::LocalExecTLSModel)
      GV->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
    if (isInDomain(*GV))
      getInTemplate(*GV, getSide(*GV));

    convertUsersOfConstantsToInstructions(GV);
    for (Use *U : to_vector(make_pointer_range(GV->uses()))) {
      auto *I = dyn_cast<Instruction>(U->getUser());
      const StringRef Domain = I ? getSide(*I->getFunction()) : HostSide;
      if (Domain != HostSide && U->get() == GV &&
          (Moved.contains(GV) || mayBeOwn(*GV, Domain)))
        lowerUse(*U, *GV, Domain);
    }
  }

  removeFromUsedLists(
      M, [&](Constant *C) { return Moved.contains(dyn_cast<GlobalValue>(C)); });
  // An alias comes after its target, which it would keep alive.
  for (const auto &Entry : reverse(Moved))
    leavePlaceholder(*Entry.first);
}

void hive::lowerThreadLocals(Module &M) {
  if (!getDomains(M).empty())
    ThreadLocalLowering(M).run();
}
