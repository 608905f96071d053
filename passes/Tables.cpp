//===- Tables.cpp - Doors and routes --------------------------------------===//

#include "passes/Tables.h"

#include "format/hive_format.h"

#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

static_assert(HIVE_HOST_PARTY == 0, "the host's party is a null pointer");

static std::string getPartyName(StringRef Domain) {
  return getNameInDomain(HIVE_PARTY_SYMBOL, Domain);
}

Constant *hive::getParty(Module &M, StringRef Side) {
  LLVMContext &C = M.getContext();
  if (Side == HostSide)
    return ConstantPointerNull::get(PointerType::getUnqual(C));
  return M.getOrInsertGlobal(getPartyName(Side), Type::getInt8Ty(C));
}

static GlobalVariable *emitRow(Module &M, const Twine &Name, StringRef Section,
                               ArrayRef<Constant *> Fields) {
  Constant *Row = ConstantStruct::getAnon(Fields);
  auto *Var = new GlobalVariable(M, Row->getType(), /*isConstant=*/false,
                                 GlobalValue::InternalLinkage, Row, Name);
  Var->setSection(Section);
  Var->setAlignment(Align(alignof(uint64_t)));
  return Var;
}

GlobalVariable *hive::emitDoor(const Twine &Name, Function &Thunk,
                               uint32_t ArgumentSize, uint32_t ResultSize,
                               uint64_t Flags) {
  Module &M = *Thunk.getParent();
  Type *Int32 = Type::getInt32Ty(M.getContext());
  Type *Int64 = Type::getInt64Ty(M.getContext());
  GlobalVariable *Door = emitRow(M, Name, HIVE_DOOR_SECTION,
                                 {&Thunk, getParty(M, getSide(Thunk)),
                                  ConstantInt::get(Int32, ArgumentSize),
                                  ConstantInt::get(Int32, ResultSize),
                                  ConstantInt::get(Int64, Flags)});
  Door->setConstant(true);
  return Door;
}

void hive::emitRoute(GlobalValue &Pointer, StringRef Side,
                     GlobalValue &Target) {
  Module &M = *Pointer.getParent();
  GlobalVariable *Route = emitRow(M, "hive.route", HIVE_ROUTE_SECTION,
                                  {&Pointer, getParty(M, Side), &Target});
  Route->setLinkage(GlobalValue::PrivateLinkage);
}

void hive::emitPermission(GlobalValue &Pointer, StringRef Sandbox) {
  Module &M = *Pointer.getParent();
  LLVMContext &C = M.getContext();
  // A file may give the permission to a sandbox that the program lacks.
  const bool IsNew = !M.getNamedValue(getPartyName(Sandbox));
  auto *Party = cast<GlobalValue>(getParty(M, Sandbox));
  if (IsNew && !getDomains(M).contains(Sandbox))
    Party->setLinkage(GlobalValue::ExternalWeakLinkage);
  Constant *Mark = ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(C), Party,
      ConstantInt::get(Type::getInt64Ty(C), HIVE_ROUTE_ALLOWS));
  emitRow(M, "hive.route", HIVE_ROUTE_SECTION, {&Pointer, Mark, &Pointer})
      ->setLinkage(GlobalValue::PrivateLinkage);
}

void hive::emitMarkRoute(GlobalValue &Pointer, uint64_t Mark) {
  Type *Int64 = Type::getInt64Ty(Pointer.getContext());
  emitRow(*Pointer.getParent(), "hive.route", HIVE_ROUTE_SECTION,
          {&Pointer, ConstantInt::get(Int64, HIVE_ROUTE_MARK),
           ConstantInt::get(Int64, Mark)})
      ->setLinkage(GlobalValue::PrivateLinkage);
}

/// The row lies among the constants that the loader relocates and then seals.
/// A section of its own would stay writable, so that holds only an offset.
void hive::emitHostTarget(GlobalValue &Pointer, uint64_t Mark) {
  Module &M = *Pointer.getParent();
  Type *Int32 = Type::getInt32Ty(M.getContext());
  Type *Int64 = Type::getInt64Ty(M.getContext());
  GlobalVariable *Row = emitRow(M, "hive.target", /*Section=*/"",
                                {&Pointer, ConstantInt::get(Int64, Mark)});
  Row->setConstant(true);
  auto *Offset =
      new GlobalVariable(M, Int32, /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, nullptr, "hive.offset");
  Offset->setSection(HIVE_TARGET_SECTION);
  Offset->setInitializer(ConstantExpr::getTrunc(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(Row, Int64),
                           ConstantExpr::getPtrToInt(Offset, Int64)),
      Int32));
}

void hive::keepRoutes(Module &M) {
  SmallVector<GlobalValue *> Routes, Targets;
  for (GlobalVariable &Var : M.globals())
    if (Var.getSection() == HIVE_ROUTE_SECTION)
      Routes.push_back(&Var);
    else if (Var.getSection() == HIVE_TARGET_SECTION)
      Targets.push_back(&Var);
  if (!Routes.empty())
    appendToCompilerUsed(M, Routes);
  // No linker script keeps these.
  if (!Targets.empty())
    appendToUsed(M, Targets);
}

GlobalValue *hive::findRoute(GlobalValue &Pointer, StringRef Domain) {
  const Value *Party = Pointer.getParent()->getNamedValue(getPartyName(Domain));
  for (User *Row : Pointer.users())
    if (isa<ConstantStruct>(Row) && Row->getNumOperands() == 3 &&
        Row->getOperand(0) == &Pointer && Row->getOperand(1) == Party)
      return cast<GlobalValue>(Row->getOperand(2));
  return nullptr;
}
