//===- Sandboxes.cpp - What a sandbox may call ----------------------------===//
//
// The link step checks a sandbox's direct calls against every file's
// HIVE_ALLOWs. The routes check its calls through pointers, as they are made.
//
//===----------------------------------------------------------------------===//

#include "passes/Sandboxes.h"

#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Record.h"
#include "passes/Registers.h"
#include "passes/Tables.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral AllowedName = "hive.allowed";

void hive::notePermissions(Module &M, const Permissions &Allowed) {
  LLVMContext &C = M.getContext();
  for (const auto &[Domain, Names] : Allowed)
    for (const std::string &Name : Names)
      M.getOrInsertNamedMetadata(AllowedName)
          ->addOperand(MDTuple::get(
              C, {MDString::get(C, Domain), MDString::get(C, Name)}));
}

static void
forEachPermission(const Module &M,
                  function_ref<void(StringRef Domain, StringRef Name)> Visit) {
  if (const NamedMDNode *List = M.getNamedMetadata(AllowedName))
    for (const MDNode *Row : List->operands())
      Visit(cast<MDString>(Row->getOperand(0))->getString(),
            cast<MDString>(Row->getOperand(1))->getString());
}

static SmallVector<CallBase *> getCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->isInlineAsm())
      Calls.push_back(Call);
  return Calls;
}

static bool mayLeave(const GlobalValue &GV, StringRef Domain) {
  return GV.getValueType()->isFunctionTy() && getSide(GV) != Domain &&
         getRole(GV) != Role::Helper && !isCompilerOwned(GV) &&
         !getSymbolName(GV).starts_with("__hive_");
}

static void recordExits(json::OStream &J, Module &M, StringRef Domain) {
  const Reach Sandbox(M, Domain);
  SmallPtrSet<const Value *, 16> Called;
  for (Function *F : Sandbox.Code)
    for (const CallBase *Call : getCalls(*F))
      Called.insert(Call->getCalledOperand());
  for (const GlobalValue *GV : Sandbox.Mentioned)
    if (mayLeave(*GV, Domain))
      J.object([&] {
        J.attribute("name", toUTF8(getSymbolName(*GV)));
        J.attribute("from", Domain);
        J.attribute("called", Called.contains(GV));
      });
}

void hive::recordSandboxes(json::OStream &J, Module &M) {
  if (M.getNamedMetadata(AllowedName))
    J.attributeArray("allowed", [&] {
      forEachPermission(M, [&](StringRef Domain, StringRef Name) {
        J.object([&] {
          J.attribute("name", toUTF8(Name));
          J.attribute("from", Domain);
        });
      });
    });

  SmallSetVector<StringRef, 4> Sandboxes = getDomains(M);
  Sandboxes.remove_if([&](StringRef Domain) {
    return !(getFlags(M, Domain) & HIVE_DOMAIN_SANDBOX);
  });
  if (!Sandboxes.empty())
    J.attributeArray("exits", [&] {
      for (StringRef Domain : Sandboxes)
        recordExits(J, M, Domain);
    });
}

/// Allowing a function must not make the program depend on it.
static GlobalValue &findOrDeclare(Module &M, StringRef Name) {
  for (const std::string &Spelling : {Name.str(), "\1" + Name.str()})
    if (GlobalValue *GV = M.getNamedValue(Spelling))
      return *GV;
  return *Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::ExternalWeakLinkage, Name, M);
}

/// The optimiser might make it a direct call, which nothing would check.
static void keepIndirect(CallBase &Call) {
  IRBuilder<> B(&Call);
  if (!isa<GlobalValue>(Call.getCalledOperand()))
    Call.setCalledOperand(hideValue(B, Call.getCalledOperand()));
}

void hive::confineSandboxes(Module &M) {
  forEachPermission(M, [&](StringRef Domain, StringRef Name) {
    emitPermission(findOrDeclare(M, Name), Domain);
  });
  keepRoutes(M);
  if (NamedMDNode *List = M.getNamedMetadata(AllowedName))
    List->eraseFromParent();

  if (!Settings::read(M).PrivateCopy)
    for (Function *F : getDomainFunctions(M))
      if (isSandbox(*F))
        for (CallBase *Call : getCalls(*F))
          keepIndirect(*Call);
}
