//===- Place.cpp - Turns annotations into placement -----------------------===//
//
// Reads and removes what the front end left in the module (Annotations.h).
//
//===----------------------------------------------------------------------===//

#include "passes/Annotations.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Sandboxes.h"
#include "passes/Signature.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/JSON.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

namespace {

struct Symbol {
  std::string Name, Domain, At;
  Role Kind = Role::None;
  std::vector<uint64_t> ParamSizes;
  bool IsLeaf = false;
};

struct Table {
  std::string Masks = "tuned", DefaultDomain;
  std::string File;
  bool MaskHost = false, PrivateCopy = false, HostIntegrity = false;
  bool TypedCalls = true;
  std::vector<Symbol> Symbols;
  DomainFlags Flags;
  Permissions Allowed;
};

bool isPrivate(Role R) {
  return R == Role::Var || R == Role::Fun || R == Role::Entry;
}

bool fromJSON(const json::Value &V, Symbol &S, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string RoleName;
  if (!O || !O.map("name", S.Name) || !O.map("role", RoleName) ||
      !O.mapOptional("domain", S.Domain) || !O.mapOptional("at", S.At) ||
      !O.mapOptional("param_sizes", S.ParamSizes) ||
      !O.mapOptional("leaf", S.IsLeaf))
    return false;
  S.Kind = parseRole(RoleName).value_or(Role::None);
  if (S.Kind == Role::Host || S.Kind == Role::Helper)
    S.Domain.clear();
  else if (!isPrivate(S.Kind))
    P.field("role").report("unknown role");
  else if (S.Domain.empty())
    P.field("domain").report("missing value");
  return S.Kind == Role::Host || S.Kind == Role::Helper ||
         (isPrivate(S.Kind) && !S.Domain.empty());
}

bool fromJSON(const json::Value &V, Table &T, json::Path P) {
  json::ObjectMapper O(V, P);
  if (!O || !O.mapOptional("masks", T.Masks) ||
      !O.mapOptional("default_domain", T.DefaultDomain) ||
      !O.mapOptional("file", T.File) || !O.mapOptional("flags", T.Flags) ||
      !O.mapOptional("allowed", T.Allowed) ||
      !O.mapOptional("mask_host", T.MaskHost) ||
      !O.mapOptional("host_integrity", T.HostIntegrity) ||
      !O.mapOptional("typed_calls", T.TypedCalls) ||
      !O.mapOptional("private_copy", T.PrivateCopy) ||
      !O.mapOptional("symbols", T.Symbols))
    return false;
  if (T.Masks == "tuned" || T.Masks == "bfxil")
    return true;
  P.field("masks").report("unknown scheme");
  return false;
}

} // namespace

static Expected<Table> takeTable(GlobalVariable &Global) {
  StringRef Text;
  getConstantStringInfo(&Global, Text);
  Expected<Table> Result = json::parse<Table>(Text, "table");
  removeFromUsedLists(*Global.getParent(), [&](Constant *C) {
    return C->stripPointerCasts() == &Global;
  });
  Global.removeDeadConstantUsers();
  Global.eraseFromParent();
  return Result;
}

static GlobalValue *findSymbol(Module &M, const std::string &Name) {
  GlobalValue *GV = M.getNamedValue(Name);
  return GV ? GV : M.getNamedValue("\1" + Name);
}

/// Aliases and ifuncs have no attributes that could hold their location.
static void reportAt(const GlobalValue &GV, const Symbol &Sym,
                     const Twine &Message) {
  GV.getContext().emitError(
      (Sym.At.empty() ? GV.getParent()->getSourceFileName() : Sym.At) + ": " +
      Message);
}

static void placeSymbol(GlobalObject &GO, const Symbol &Sym,
                        const Settings &S) {
  auto *F = dyn_cast<Function>(&GO);
  setLocation(GO, Sym.At);
  if (isa<GlobalIFunc>(GO) && isPrivate(Sym.Kind)) {
    reportAt(GO, Sym,
             "'" + Sym.Name +
                 "' cannot be in a domain: it is an ifunc or has several "
                 "versions, and the loader chooses one in the host");
    return;
  }
  if (!isPrivate(Sym.Kind)) {
    if (Sym.Kind == Role::Host || !GO.isDeclaration())
      setRole(GO, Sym.Kind);
    return;
  }
  // The file with the external definition makes the stub, and runs the body.
  if (F && F->hasAvailableExternallyLinkage())
    F->deleteBody();
  S.place(GO, Sym.Kind, Sym.Domain);
  if (F && Sym.Kind == Role::Entry && !F->isDeclaration())
    noteAggregateSizes(*F, Sym.ParamSizes);
  if (F && Sym.IsLeaf && isGuarded(*F))
    setTrustedLeaf(*F);
}

/// An alias is only another name, so it cannot have a placement of its own.
static void checkAlias(GlobalAlias &Alias, const Symbol &Sym) {
  if (Sym.Domain != getSide(Alias) ||
      (Sym.Kind == Role::Entry && getRole(Alias) != Role::Entry))
    reportAt(Alias, Sym,
             "the alias '" + Sym.Name + "' must be annotated like its target");
}

/// Returns whether this row of llvm.global.annotations was Hive's.
static bool placeStaticLocal(const Constant &Row, const Settings &S) {
  StringRef Text, File;
  if (!getConstantStringInfo(Row.getOperand(1), Text) ||
      !Text.consume_front(AnnotationPrefix))
    return false;
  auto *Var = dyn_cast<GlobalVariable>(Row.getOperand(0)->stripPointerCasts());
  if (!Var)
    return true;
  if (Text == "host")
    setRole(*Var, Role::Host);
  else if (Text.consume_front("var."))
    S.place(*Var, Role::Var, Text);
  if (getLocation(*Var).empty() &&
      getConstantStringInfo(Row.getOperand(2), File)) {
    const uint64_t Line = cast<ConstantInt>(Row.getOperand(3))->getZExtValue();
    setLocation(*Var, (File + ":" + Twine(Line)).str());
  }
  return true;
}

static void placeStaticLocals(Module &M, const Settings &S) {
  GlobalVariable *Old = M.getNamedGlobal("llvm.global.annotations");
  if (!Old)
    return;
  SmallVector<Constant *> Kept;
  for (Value *Row : Old->getInitializer()->operand_values())
    if (!placeStaticLocal(*cast<Constant>(Row), S))
      Kept.push_back(cast<Constant>(Row));

  if (!Kept.empty()) {
    auto *Ty = ArrayType::get(Kept.front()->getType(), Kept.size());
    auto *New = new GlobalVariable(M, Ty, false, Old->getLinkage(),
                                   ConstantArray::get(Ty, Kept));
    New->setSection(Old->getSection());
    New->takeName(Old);
  }
  Old->eraseFromParent();
}

/// A static alias of a helper is a helper too, but only a function is cloned.
static void bypassHelperAliases(Module &M) {
  SmallVector<GlobalValue *> Used;
  for (const bool CompilerUsed : {false, true})
    collectUsedGlobalVariables(M, Used, CompilerUsed);
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    if (!Alias.hasLocalLinkage() || getRole(Alias) != Role::Helper)
      continue;
    Alias.replaceAllUsesWith(Alias.getAliasee());
    if (is_contained(Used, &Alias))
      appendToCompilerUsed(M, &Alias);
    else
      Alias.eraseFromParent();
  }
}

/// A helper that no other side reaches needs no original in the host, so the
/// default domain simply owns it, and a pointer to it needs no route.
static void fillDefaultDomain(Module &M, const Settings &S) {
  for (GlobalVariable &Var : M.globals())
    if (isWritableData(Var) && getRole(Var) == Role::None)
      S.place(Var, Role::Var, S.DefaultDomain);
  for (Function *F : getStructors(M))
    if (getRole(*F) == Role::Helper)
      S.place(*F, Role::Entry, S.DefaultDomain);
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && getRole(F) == Role::None)
      S.place(F, Role::Fun, S.DefaultDomain);

  SmallSetVector<StringRef, 4> Others = getDomains(M);
  Others.remove(S.DefaultDomain);
  Others.insert(HostSide);
  SmallPtrSet<GlobalValue *, 16> Shared;
  for (StringRef Side : Others)
    Shared.insert_range(Reach(M, Side).Mentioned);
  for (Function &F : M)
    if (getRole(F) == Role::Helper && !F.isDeclarationForLinker() &&
        !Shared.contains(&F))
      S.place(F, Role::Fun, S.DefaultDomain);
}

/// It is the host's libc that calls these.
static void openStartupFunctions(Module &M) {
  SmallVector<Function *> Functions = getStructors(M);
  if (Function *Main = M.getFunction("main"))
    Functions.push_back(Main);
  for (Function *F : Functions)
    if (getRole(*F) == Role::Fun)
      setRole(*F, Role::Entry);
}

static bool checkTarget(Module &M, const Table &T) {
  const bool NeedsSupport =
      T.MaskHost || T.HostIntegrity || !T.DefaultDomain.empty() ||
      any_of(T.Symbols, [](const Symbol &S) { return isPrivate(S.Kind); }) ||
      !getDomains(M).empty();
  const Triple &Target = M.getTargetTriple();
  if (!NeedsSupport ||
      (is_contained({Triple::aarch64, Triple::x86_64}, Target.getArch()) &&
       Target.isOSBinFormatELF() && M.getDataLayout().getPointerSize() == 8))
    return true;
  M.getContext().emitError(
      M.getSourceFileName() + ": Hive cannot protect domains on the target '" +
      Target.str() +
      "'; compile with --target=x86_64 or --target=aarch64, or with "
      "-DHIVE_DISABLE for no protection");
  return false;
}

void hive::placeSymbols(Module &M) {
  GlobalVariable *Global = M.getNamedGlobal(AnnotationTable);
  if (!Global)
    return;
  Expected<Table> T = takeTable(*Global);
  if (!T) {
    M.getContext().emitError("malformed " + AnnotationTable + ": " +
                             toString(T.takeError()));
    return;
  }
  if (!T->File.empty())
    M.setSourceFileName(T->File);
  const Settings S{T->Masks,       T->DefaultDomain, T->MaskHost,
                   T->PrivateCopy, T->HostIntegrity, T->TypedCalls};
  placeStaticLocals(M, S);
  if (!checkTarget(M, *T))
    return;
  S.write(M);
  setFlags(M, T->Flags);

  for (const Symbol &Sym : T->Symbols)
    if (auto *GO = dyn_cast_or_null<GlobalObject>(findSymbol(M, Sym.Name)))
      placeSymbol(*GO, Sym, S);
  for (Function &F : M)
    if (getRole(F) == Role::None &&
        (F.hasLocalLinkage() || F.hasAvailableExternallyLinkage()))
      setRole(F, Role::Helper);
  bypassHelperAliases(M);
  if (!S.DefaultDomain.empty())
    fillDefaultDomain(M, S);
  openStartupFunctions(M);

  for (const Symbol &Sym : T->Symbols)
    if (auto *Alias = dyn_cast_or_null<GlobalAlias>(findSymbol(M, Sym.Name)))
      checkAlias(*Alias, Sym);
  notePermissions(M, T->Allowed);
}
