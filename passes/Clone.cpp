//===- Clone.cpp - Gives each domain its own helpers ----------------------===//
//
// A domain's direct calls go to its clone of a helper. The helper's address
// stays that of the host's original, so that it compares equal everywhere, and
// a route leads the domain's indirect calls from there to the clone.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Tables.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hive;

static bool holdsLabelOf(const Value *V, const Function &F) {
  if (const auto *Label = dyn_cast<BlockAddress>(V))
    return Label->getFunction() == &F;
  return isa<ConstantAggregate, ConstantExpr>(V) &&
         any_of(cast<Constant>(V)->operand_values(),
                [&](const Value *Part) { return holdsLabelOf(Part, F); });
}

/// The static tables that F's computed gotos use, which a clone cannot share.
static SmallVector<GlobalVariable *> findLabelTables(Function &F) {
  SmallVector<GlobalVariable *> Tables;
  if (any_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); }))
    for (GlobalVariable &Var : F.getParent()->globals())
      if (Var.hasInitializer() && holdsLabelOf(Var.getInitializer(), F))
        Tables.push_back(&Var);
  return Tables;
}

static Function *cloneInto(Function &F, StringRef Domain, const Settings &S) {
  ValueToValueMapTy Map;
  const SmallVector<GlobalVariable *> Tables = findLabelTables(F);
  for (GlobalVariable *Table : Tables) {
    auto *Copy = new GlobalVariable(
        *F.getParent(), Table->getValueType(), Table->isConstant(),
        GlobalValue::InternalLinkage, nullptr,
        getNameInDomain(getSymbolName(*Table), Domain));
    Copy->copyAttributesFrom(Table);
    Map[Table] = Copy;
  }
  Function *Clone = CloneFunction(&F, Map);
  for (GlobalVariable *Table : Tables)
    cast<GlobalVariable>(Map[Table])
        ->setInitializer(MapValue(Table->getInitializer(), Map));

  // An external f leaves the name f.hive.D to the private libc.
  Clone->setName(getNameInDomain(
      getSymbolName(F) + (F.hasLocalLinkage() ? "" : ".inline"), Domain));
  Clone->setLinkage(GlobalValue::InternalLinkage);
  Clone->setComdat(nullptr);
  S.place(*Clone, Role::Internal, Domain);
  return Clone;
}

static void cloneHelpersInto(Module &M, StringRef Domain, const Settings &S) {
  const Reach R(M, Domain);
  DenseMap<Value *, Function *> Clones;
  for (Function *F : R.Code)
    if (getRole(*F) == Role::Helper)
      Clones[F] = cloneInto(*F, Domain, S);

  for (Function *F : R.Code) {
    Function *Clone = Clones.lookup(F);
    for (Instruction &I : instructions(Clone ? Clone : F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Clones.lookup(Call->getCalledOperand()))
          Call->setCalledOperand(Callee);
    if (Clone && R.Addressed.contains(F))
      emitRoute(*F, Domain, *Clone);
  }
}

/// Even at -O0, since an original may name what the host must not link to.
static void removeDeadHelpers(Module &M) {
  auto IsOptional = [](const GlobalValue &GV) {
    return isa<Function>(GV) && getRole(GV) == Role::Helper &&
           GV.isDiscardableIfUnused();
  };
  SetVector<GlobalValue *> Live;
  for (GlobalValue &GV : M.global_values())
    if (!IsOptional(GV))
      Live.insert(&GV);
  auto MarkOperands = [&](User &U) {
    for (Value *Operand : U.operand_values())
      forEachGlobalIn(Operand, [&](GlobalValue &GV) { Live.insert(&GV); });
  };
  // Live grows meanwhile.
  for (size_t Next = 0; Next != Live.size(); ++Next) {
    MarkOperands(*Live[Next]);
    if (auto *F = dyn_cast<Function>(Live[Next]))
      for (Instruction &I : instructions(*F))
        MarkOperands(I);
  }

  SmallVector<Function *> Dead;
  for (Function &F : M)
    if (!Live.contains(&F))
      Dead.push_back(&F);
  for (Function *F : Dead)
    F->dropAllReferences();
  for (Function *F : Dead)
    F->eraseFromParent();
}

void hive::cloneHelpers(Module &M) {
  const Settings S = Settings::read(M);
  const SmallSetVector<StringRef, 4> Domains = getDomains(M);
  if (Domains.empty())
    return;
  for (StringRef Domain : Domains)
    cloneHelpersInto(M, Domain, S);
  keepRoutes(M);
  removeDeadHelpers(M);

  const Reach Host(M, HostSide);
  for (Function &F : M) {
    if (getRole(F) != Role::Helper || Host.Code.contains(&F))
      continue;
    if (F.hasAvailableExternallyLinkage())
      F.deleteBody();
    setRole(F, F.isDeclaration() ? Role::None : Role::Shadow);
  }
}
