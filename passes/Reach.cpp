//===- Reach.cpp - What one side's code can get to ------------------------===//

#include "passes/Reach.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace hive;

void hive::forEachGlobalIn(Value *V, function_ref<void(GlobalValue &)> Visit) {
  if (auto *GV = dyn_cast<GlobalValue>(V))
    Visit(*GV);
  else if (isa<Constant>(V) && !isa<BlockAddress>(V))
    for (Value *Operand : cast<Constant>(V)->operand_values())
      forEachGlobalIn(Operand, Visit);
}

static bool isHelper(const GlobalValue &GV) {
  const Role R = getRole(GV);
  return isa<Function>(GV) && (R == Role::Helper || R == Role::Shadow);
}

/// Anyone may read an unannotated variable, so it is followed but is no root.
static bool isRoot(const GlobalObject &GO, StringRef Side) {
  if (GO.isDeclarationForLinker() || getSide(GO) != Side)
    return false;
  return isa<Function>(GO) ? !isHelper(GO) : getRole(GO) != Role::None;
}

Reach::Reach(Module &M, StringRef Side) {
  // The host may hold the address of a domain's callback without calling it.
  // Few files need to know, and it takes a walk over every domain.
  std::optional<SmallPtrSet<GlobalValue *, 8>> Callbacks;
  auto IsDomainCallback = [&](GlobalValue &GV) {
    if (!Callbacks) {
      Callbacks.emplace();
      if (Side == HostSide)
        for (StringRef Domain : getDomains(M))
          Callbacks->insert_range(Reach(M, Domain).Addressed);
    }
    return Callbacks->contains(&GV);
  };

  SetVector<GlobalObject *> Work;
  for (GlobalObject &GO : M.global_objects())
    if (isRoot(GO, Side))
      Work.insert(&GO);
  if (Side == HostSide)
    for (Function *F : getStructors(M))
      if (!isInDomain(*F))
        Work.insert(F);

  DenseSet<PointerIntPair<Value *, 1, bool>> Seen;
  auto Visit = [&](Value *V, bool IsCallee) {
    if (!isa<Constant>(V) || isa<ConstantData>(V) ||
        !Seen.insert({V, IsCallee}).second)
      return;
    forEachGlobalIn(V, [&](GlobalValue &GV) {
      if (isCompilerOwned(GV))
        return;
      Mentioned.insert(&GV);
      if (!IsCallee && GV.getValueType()->isFunctionTy())
        Addressed.insert(&GV);
      if (GV.isDeclaration())
        return;
      if (isHelper(GV) ? IsCallee || !IsDomainCallback(GV)
                       : isa<GlobalVariable>(GV) && getRole(GV) == Role::None)
        Work.insert(cast<GlobalObject>(&GV));
    });
  };

  // Work grows meanwhile.
  for (size_t Next = 0; Next != Work.size(); ++Next) {
    if (auto *Var = dyn_cast<GlobalVariable>(Work[Next])) {
      Visit(Var->getInitializer(), /*IsCallee=*/false);
    } else if (auto *F = dyn_cast<Function>(Work[Next])) {
      Code.insert(F);
      for (Instruction &I : instructions(*F)) {
        auto *Call = dyn_cast<CallBase>(&I);
        for (Use &U : I.operands())
          Visit(U, Call && Call->isCallee(&U));
      }
    }
  }
}
