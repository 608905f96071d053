//===- Placement.cpp - Who owns each function and variable ----------------===//

#include "passes/Placement.h"

#include "format/hive_format.h"
#include "passes/mir/Prepare.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral RoleKey = "hive-role";
static constexpr StringLiteral DomainKey = "hive-domain";
static constexpr StringLiteral LocationKey = "hive-at";
static constexpr StringLiteral LeafKey = "hive-trusted-leaf";
static constexpr StringLiteral SettingsName = "hive.settings";
static constexpr StringLiteral FlagsName = "hive.flags";

/// In the order of Role.
static constexpr StringLiteral RoleNames[] = {
    "", "host", "helper", "shadow", "var", "fun", "entry", "stub", "internal"};

StringRef hive::getRoleName(Role R) {
  return RoleNames[static_cast<unsigned>(R)];
}

std::optional<Role> hive::parseRole(StringRef Name) {
  const auto *Found = find(RoleNames, Name);
  if (Found == std::end(RoleNames))
    return std::nullopt;
  return static_cast<Role>(Found - std::begin(RoleNames));
}

static StringRef getAttribute(const GlobalValue &GV, StringRef Key) {
  const GlobalObject *GO = GV.getAliaseeObject();
  if (const auto *F = dyn_cast_or_null<Function>(GO))
    return F->getFnAttribute(Key).getValueAsString();
  if (const auto *Var = dyn_cast_or_null<GlobalVariable>(GO))
    return Var->getAttribute(Key).getValueAsString();
  return {};
}

static void setAttribute(GlobalObject &GO, StringRef Key, StringRef Value) {
  if (auto *F = dyn_cast<Function>(&GO))
    F->addFnAttr(Key, Value);
  else if (auto *Var = dyn_cast<GlobalVariable>(&GO))
    Var->addAttribute(Key, Value);
}

Role hive::getRole(const GlobalValue &GV) {
  return parseRole(getAttribute(GV, RoleKey)).value_or(Role::None);
}

StringRef hive::getSide(const GlobalValue &GV) {
  return getAttribute(GV, DomainKey);
}

StringRef hive::getLocation(const GlobalValue &GV) {
  return getAttribute(GV, LocationKey);
}

void hive::setRole(GlobalObject &GO, Role R) {
  setAttribute(GO, RoleKey, getRoleName(R));
}

void hive::setLocation(GlobalObject &GO, StringRef At) {
  if (!At.empty())
    setAttribute(GO, LocationKey, At);
}

bool hive::isCompilerOwned(const GlobalValue &GV) {
  return GV.getName().starts_with("llvm.") ||
         GV.getSection() == "llvm.metadata";
}

bool hive::isWritableData(const GlobalVariable &GV) {
  return !GV.isDeclarationForLinker() && !GV.isConstant() &&
         !isCompilerOwned(GV) && GV.getSection() != HIVE_ROUTE_SECTION;
}

SmallSetVector<StringRef, 4> hive::getDomains(const Module &M) {
  SmallSetVector<StringRef, 4> Domains;
  for (const GlobalObject &GO : M.global_objects())
    if (!GO.isDeclarationForLinker() && isInDomain(GO))
      Domains.insert(getSide(GO));
  return Domains;
}

static void forEachFlags(const Module &M,
                         function_ref<void(StringRef, uint64_t)> Visit) {
  if (const NamedMDNode *Rows = M.getNamedMetadata(FlagsName))
    for (const MDNode *Row : Rows->operands())
      Visit(cast<MDString>(Row->getOperand(0))->getString(),
            mdconst::extract<ConstantInt>(Row->getOperand(1))->getZExtValue());
}

DomainFlags hive::getFlags(const Module &M) {
  DomainFlags Result;
  forEachFlags(M, [&](StringRef Domain, uint64_t Flags) {
    Result[Domain.str()] = Flags;
  });
  return Result;
}

void hive::setFlags(Module &M, const DomainFlags &Flags) {
  LLVMContext &C = M.getContext();
  if (NamedMDNode *Old = M.getNamedMetadata(FlagsName))
    Old->eraseFromParent();
  for (const auto &[Domain, Bits] : Flags)
    M.getOrInsertNamedMetadata(FlagsName)->addOperand(MDTuple::get(
        C, {MDString::get(C, Domain), ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt64Ty(C), Bits))}));
}

SmallVector<StringRef, 2> hive::getDomainsWithInstances(const Module &M) {
  SmallVector<StringRef, 2> Domains;
  forEachFlags(M, [&](StringRef Domain, uint64_t Flags) {
    if (Flags & HIVE_DOMAIN_FLAGS)
      Domains.push_back(Domain);
  });
  return Domains;
}

bool hive::hasInstances(const Module &M, StringRef Side) {
  return is_contained(getDomainsWithInstances(M), Side);
}

uint64_t hive::getFlags(const Module &M, StringRef Side) {
  uint64_t Result = 0;
  forEachFlags(M, [&](StringRef Domain, uint64_t Flags) {
    if (Domain == Side)
      Result = Flags;
  });
  return Result;
}

bool hive::isSandbox(const Function &F) {
  return getFlags(*F.getParent(), getSide(F)) & HIVE_DOMAIN_SANDBOX;
}

bool hive::isTrustedLeaf(const Function &F) {
  return F.hasFnAttribute(LeafKey);
}

/// Its body would be guarded, or refused, as a part of its caller.
void hive::setTrustedLeaf(Function &F) {
  F.addFnAttr(LeafKey);
  F.removeFnAttr(Attribute::AlwaysInline);
  F.addFnAttr(Attribute::NoInline);
}

SmallVector<Function *> hive::getDomainFunctions(Module &M) {
  SmallVector<Function *> Functions;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && isInDomain(F))
      Functions.push_back(&F);
  return Functions;
}

SmallVector<Function *> hive::getStructors(Module &M) {
  SmallVector<Function *> Functions;
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"}) {
    GlobalVariable *List = M.getNamedGlobal(Name);
    if (!List || !List->hasInitializer())
      continue;
    for (Value *Row : List->getInitializer()->operand_values())
      if (auto *F =
              dyn_cast<Function>(cast<Constant>(Row)->getAggregateElement(1)))
        Functions.push_back(F);
  }
  return Functions;
}

StringRef hive::getSymbolName(const GlobalValue &GV) {
  return GlobalValue::dropLLVMManglingEscape(GV.getName());
}

std::string hive::getNameInDomain(const Twine &Name, StringRef Domain) {
  return (Name + HIVE_DOMAIN_INFIX + Domain).str();
}

bool hive::isGate(const GlobalValue &GV) {
  static constexpr StringLiteral Gates[HIVE_GATE_COUNT] = {
      "__hive_cross", "__hive_leave", "__hive_grow", "__hive_request"};
  return is_contained(Gates, getSymbolName(GV));
}

void hive::reportError(const GlobalValue &GV, const Twine &Message) {
  if (const auto *F = dyn_cast<Function>(&GV); F && !F->isDeclaration()) {
    F->getContext().diagnose(
        DiagnosticInfoUnsupported(*F, Message, F->getSubprogram()));
    return;
  }
  StringRef At = getLocation(GV);
  if (At.empty())
    At = GV.getParent()->getSourceFileName();
  GV.getContext().emitError(At + ": " + Message);
}

void hive::reportError(const Instruction &I, const Twine &Message) {
  I.getContext().diagnose(
      DiagnosticInfoUnsupported(*I.getFunction(), Message, I.getDebugLoc()));
}

bool Settings::exist(const Module &M) {
  return M.getNamedMetadata(SettingsName) != nullptr;
}

Settings Settings::read(const Module &M) {
  const MDNode *Node = M.getNamedMetadata(SettingsName)->getOperand(0);
  auto Field = [&](unsigned Index) {
    return Index < Node->getNumOperands()
               ? cast<MDString>(Node->getOperand(Index))->getString()
               : "";
  };
  return {Field(0),          Field(1),          !Field(2).empty(),
          !Field(3).empty(), !Field(4).empty(), Field(5).empty()};
}

void Settings::drop(Module &M) {
  if (NamedMDNode *Node = M.getNamedMetadata(SettingsName))
    Node->eraseFromParent();
}

void Settings::write(Module &M) const {
  LLVMContext &C = M.getContext();
  drop(M);
  M.getOrInsertNamedMetadata(SettingsName)
      ->addOperand(MDTuple::get(
          C, {MDString::get(C, Masks), MDString::get(C, DefaultDomain),
              MDString::get(C, MaskHost ? "mask-host" : ""),
              MDString::get(C, PrivateCopy ? "private-copy" : ""),
              MDString::get(C, HostIntegrity ? "host-integrity" : ""),
              MDString::get(C, TypedCalls ? "" : "untyped-calls")}));
}

static void prepareForKeys(Function &F) {
  // The gates do not clear APX's registers. A later feature wins.
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  if (!Features.ends_with("-egpr"))
    F.addFnAttr("target-features",
                (Features + (Features.empty() ? "" : ",") + "-egpr").str());
  // Large arguments could otherwise step over the control stack's guard.
  F.addFnAttr("probe-stack", "inline-asm");
}

void Settings::place(GlobalObject &GO, Role R, StringRef Side) const {
  if (R != Role::None)
    setRole(GO, R);
  if (Side != HostSide)
    setAttribute(GO, DomainKey, Side);

  auto *F = dyn_cast<Function>(&GO);
  if (!F || F->isDeclaration())
    return;
  if (F->getParent()->getTargetTriple().isX86()) {
    if (Side != HostSide)
      prepareForKeys(*F);
  } else if (Side != HostSide) {
    F->addFnAttr("hive-masks", Masks);
    if (isSandbox(*F))
      F->addFnAttr("hive-sandbox");
  } else if (MaskHost || PrivateCopy) {
    // One private copy serves every program, so its host code is always masked.
    F->addFnAttr("hive-masked-host");
  }
  prepareForMasking(*F);
}
