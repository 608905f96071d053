//===- Targets.cpp - Marks the functions that pointers may call -----------===//
//
// Those are the ones whose address is taken, in any file. A domain also reaches
// whatever one of its routes leads to: a clone, or the body of an entry.
//
//===----------------------------------------------------------------------===//

#include "format/hive_format.h"
#include "passes/Marks.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Tables.h"

using namespace llvm;
using namespace hive;

namespace {

/// From least to most exposed.
enum class Exposure : uint8_t { None, Routed, Taken };

} // namespace

static constexpr StringLiteral UsedAttribute = "hive-used";

/// Assembly may name such a function. Later passes add others to those lists.
void hive::noteUsedFunctions(Module &M) {
  SmallVector<GlobalValue *> Used;
  for (const bool CompilerUsed : {false, true})
    collectUsedGlobalVariables(M, Used, CompilerUsed);
  for (GlobalValue *GV : Used)
    if (auto *F = dyn_cast<Function>(GV))
      F->addFnAttr(UsedAttribute);
}

static Exposure getExposure(const Value &Function);

static Exposure getExposure(const Use &U) {
  const User &By = *U.getUser();
  if (const auto *Call = dyn_cast<CallBase>(&By); Call && Call->isCallee(&U))
    return Exposure::None;
  if (const auto *Var = dyn_cast<GlobalVariable>(&By)) {
    if (Var->getSection() == HIVE_ROUTE_SECTION)
      return Exposure::Routed;
    // Only the gates, the loader and the compiler read these.
    if (Var->getSection() == HIVE_DOOR_SECTION || isCompilerOwned(*Var))
      return Exposure::None;
    return Exposure::Taken;
  }
  // A mark can depend on only one of the function's names.
  if (const auto *Alias = dyn_cast<GlobalAlias>(&By);
      Alias && !Alias->hasLocalLinkage())
    return Exposure::Taken;
  return isa<Constant>(By) ? getExposure(By) : Exposure::Taken;
}

static Exposure getExposure(const Value &Function) {
  Exposure Most = Exposure::None;
  for (const Use &U : Function.uses())
    if ((Most = std::max(Most, getExposure(U))) == Exposure::Taken)
      break;
  return Most;
}

static std::string getTakenName(const GlobalValue &GV) {
  return (HIVE_TAKEN_PREFIX + getSymbolName(GV)).str();
}

/// Mark if some file takes the address of F, and otherwise no type's mark.
static Constant *leaveToLink(Function &F, ConstantInt &Mark) {
  GlobalVariable *Taken = F.getParent()->getOrInsertGlobal(
      getTakenName(F), Type::getInt8Ty(F.getContext()));
  Taken->setLinkage(GlobalValue::ExternalWeakLinkage);
  Taken->setVisibility(GlobalValue::HiddenVisibility);
  return ConstantExpr::getAdd(
      ConstantExpr::getPtrToInt(Taken, Mark.getType()),
      ConstantInt::get(Mark.getType(), Mark.getZExtValue() - HIVE_MARK_BITS));
}

static void announceTaken(GlobalValue &GV) {
  const std::string Name = '"' + getTakenName(GV) + '"';
  GV.getParent()->appendModuleInlineAsm(".weak " + Name + "\n.hidden " + Name +
                                        "\n.set " + Name + ", " +
                                        std::to_string(HIVE_MARK_BITS));
}

static uint64_t getDeclaredMark(const GlobalValue &GV, StringRef Side) {
  const auto &Ty = *cast<FunctionType>(GV.getValueType());
  return Ty.isVarArg() && Ty.getNumParams() == 0
             ? HIVE_ANY_MARK
             : getMark(*GV.getParent(), Ty, Side)->getZExtValue();
}

/// Side is the host, or any domain. Returns whether GV is a target for it, but
/// may turn out to have no mark.
static bool mark(GlobalValue &GV, Exposure Known, StringRef Side) {
  const bool IsTarget =
      Known >= (Side == HostSide ? Exposure::Taken : Exposure::Routed);
  auto *F = dyn_cast<Function>(&GV);
  if (F && !F->isDeclarationForLinker() &&
      isInDomain(*F) == (Side != HostSide)) {
    if (!canBeMarked(*F))
      return IsTarget;
    ConstantInt *Mark = getMark(*F->getParent(), *F->getFunctionType(), Side);
    if (IsTarget)
      setMark(*F, Mark);
    else if (!F->hasLocalLinkage())
      setMark(*F, leaveToLink(*F, *Mark));
  }
  return IsTarget && (GV.isDeclarationForLinker() || GV.isInterposable() ||
                      isa<GlobalIFunc>(GV));
}

using Exposures = SmallVector<std::pair<GlobalValue *, Exposure>>;

static Exposures findExposures(Module &M) {
  Exposures Functions;
  for (GlobalValue &GV : M.global_values())
    if (GV.getValueType()->isFunctionTy() && !isCompilerOwned(GV)) {
      GV.removeDeadConstantUsers();
      const auto *F = dyn_cast<Function>(&GV);
      Functions.emplace_back(&GV, F && F->hasFnAttribute(UsedAttribute)
                                      ? Exposure::Taken
                                      : getExposure(GV));
    }
  return Functions;
}

/// A route is never collected as garbage, so there is none for what only the
/// host's code names.
static void markForDomains(Module &M, const Exposures &Functions,
                           ArrayRef<StringRef> Domains, bool IsWholeFile) {
  SmallPtrSet<GlobalValue *, 16> Addressed;
  for (const StringRef Domain : Domains)
    Addressed.insert_range(Reach(M, Domain).Addressed);
  for (auto [GV, Known] : Functions)
    if (mark(*GV, Known, Domains.front()) && getRole(*GV) != Role::Host &&
        (IsWholeFile || !GV->isDeclarationForLinker() || isInDomain(*GV) ||
         Addressed.contains(GV)))
      emitMarkRoute(*GV, getDeclaredMark(*GV, Domains.front()));
}

void hive::markTargets(Module &M) {
  const Settings S = Settings::read(M);
  SmallSetVector<StringRef, 4> Domains = getDomains(M);
  if (!S.DefaultDomain.empty())
    Domains.insert(S.DefaultDomain);
  if (Domains.empty() && !S.HostIntegrity)
    return;

  const Exposures Functions = findExposures(M);
  if (S.TypedCalls && !Domains.empty())
    markForDomains(M, Functions, Domains.getArrayRef(),
                   !S.DefaultDomain.empty());
  for (auto [GV, Known] : Functions) {
    if (S.HostIntegrity && mark(*GV, Known, HostSide))
      emitHostTarget(*GV, getDeclaredMark(*GV, HostSide));
    if (Known == Exposure::Taken && GV->isDeclarationForLinker())
      announceTaken(*GV);
  }
}
