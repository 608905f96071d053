//===- InstanceVariables.cpp - A copy for each instance -------------------===//
//
// In a domain with instances, the variable x that the linker lays out is only a
// template. The code uses the running instance's copy:
//
//     &x + shift
//
// A variable that is only declared may turn out to be the host's, so it gets
// the shift if its address is in the template.
//
// The runtime adjusts initial values from a list of struct hive_pointer.
//
//===----------------------------------------------------------------------===//

#include "passes/InstanceVariables.h"

#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Registers.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral SizeKind = "hive.variable";
static constexpr StringLiteral UndecidedKind = "hive.undecided";

/// What the runtime aligns every instance's variables to.
static constexpr Align UsualAlign = Align::Constant<16>();

static uint64_t sizeOf(const GlobalValue &GV) {
  return GV.getValueType()->isSized() && !GV.isInterposable()
             ? GV.getDataLayout().getTypeAllocSize(GV.getValueType())
             : TypeSize::getZero();
}

std::optional<uint64_t> hive::getVariableSize(const Value &Address) {
  if (const auto *Var = dyn_cast<GlobalVariable>(&Address))
    return sizeOf(*Var);
  const auto *I = dyn_cast<Instruction>(&Address);
  const MDNode *Size = I ? I->getMetadata(SizeKind) : nullptr;
  if (!Size)
    return std::nullopt;
  return mdconst::extract<ConstantInt>(Size->getOperand(0))->getZExtValue();
}

bool hive::mayBePublic(const Value &Address) {
  const auto *I = dyn_cast<Instruction>(&Address);
  return I ? I->hasMetadata(UndecidedKind) : isa<GlobalValue>(Address);
}

bool hive::mayBeInTemplate(const GlobalValue &GV, StringRef Domain) {
  if (!isa_and_nonnull<GlobalVariable>(GV.getAliaseeObject()) ||
      GV.isThreadLocal())
    return false;
  return getSide(GV) == Domain ||
         (getRole(GV) == Role::None && !GV.getName().starts_with("__hive_") &&
          (GV.isDeclarationForLinker() || GV.isInterposable()));
}

static GlobalValue *findTarget(Constant &C, StringRef Domain) {
  GlobalValue *Target = nullptr;
  forEachGlobalIn(&C, [&](GlobalValue &GV) {
    if (mayBeInTemplate(GV, Domain))
      Target = &GV;
  });
  return Target;
}

static Value *emitAddress(IRBuilderBase &B, GlobalValue &GV, Value *Shift) {
  const StringRef Domain = getSide(*B.GetInsertBlock()->getParent());
  const bool IsUndecided =
      getSide(GV) != Domain || GV.hasExternalWeakLinkage() || isUndecided(GV);
  if (IsUndecided) {
    Module &M = *GV.getParent();
    Value *Start = getLinkSymbol(M, HIVE_VARIABLES_SYMBOL, Domain);
    Value *End = getLinkSymbol(M, HIVE_LIBC_SYMBOL_PREFIX "data_end", Domain);
    Value *Address = hideValue(B, &GV);
    Value *FromStart = B.CreateICmpUGE(Address, Start);
    Shift =
        B.CreateSelect(B.CreateAnd(FromStart, B.CreateICmpULT(Address, End)),
                       Shift, B.getInt64(0));
  }
  // As an offset from GV, this would be taken for a part of the template.
  auto *Address = cast<Instruction>(B.CreateIntToPtr(
      B.CreateAdd(Shift, B.CreatePtrToInt(&GV, B.getInt64Ty())), B.getPtrTy(),
      GV.getName()));
  Address->setMetadata(
      SizeKind, MDNode::get(B.getContext(),
                            ConstantAsMetadata::get(B.getInt64(sizeOf(GV)))));
  if (IsUndecided)
    Address->setMetadata(UndecidedKind, MDNode::get(B.getContext(), {}));
  return Address;
}

static uint64_t getShiftOffset(const Module &M) {
  return isX86(M) ? HIVE_LANE_POST + HIVE_POST_SHIFT : HIVE_LANE_SHIFT;
}

/// Has a debugger show the running instance's copy.
static void describeShifted(GlobalVariable &Var) {
  SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
  Var.getDebugInfo(Descriptions);
  Var.eraseMetadata(LLVMContext::MD_dbg);
  for (const DIGlobalVariableExpression *Old : Descriptions) {
    SmallVector<uint64_t> Formula;
    describeLaneAddress(*Var.getParent(), getShiftOffset(*Var.getParent()),
                        Formula);
    Formula.append({dwarf::DW_OP_deref, dwarf::DW_OP_plus});
    Var.addDebugInfo(DIGlobalVariableExpression::get(
        Var.getContext(), Old->getVariable(),
        DIExpression::prependOpcodes(Old->getExpression(), Formula)));
  }
}

static void shiftUses(Function &F) {
  const StringRef Domain = getSide(F);
  SmallVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands())
      if (auto *GV = dyn_cast<GlobalValue>(U);
          GV && mayBeInTemplate(*GV, Domain))
        Uses.push_back(&U);
  if (Uses.empty())
    return;

  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  B.SetCurrentDebugLocation(DebugLoc());
  Value *Shift =
      B.CreateLoad(B.getInt64Ty(),
                   getLaneAddress(B, getShiftOffset(*F.getParent())), "shift");
  markUnguarded(*cast<Instruction>(Shift));
  for (Use *U : Uses)
    if (auto *GV = dyn_cast<GlobalValue>(*U))
      replaceOperand(
          *U, [&](IRBuilderBase &At) { return emitAddress(At, *GV, Shift); });
}

void hive::shiftVariables(Module &M) {
  for (StringRef Domain : getDomainsWithInstances(M)) {
    SmallVector<Constant *> Variables;
    for (GlobalValue &GV : M.global_values())
      if (mayBeInTemplate(GV, Domain))
        Variables.push_back(&GV);
    convertUsersOfConstantsToInstructions(Variables);
    for (GlobalVariable &Var : M.globals())
      if (getSide(Var) == Domain && !Var.isThreadLocal() && !isUndecided(Var))
        describeShifted(Var);
    for (Function *F : getDomainFunctions(M))
      if (getSide(*F) == Domain)
        shiftUses(*F);
  }
}

/// Adds a row for each address in C, which is at Offset in Var.
static void findPointers(GlobalVariable &Var, Constant &C, uint64_t Offset,
                         SmallVectorImpl<Constant *> &Rows) {
  const DataLayout &DL = Var.getDataLayout();
  if (isa<ConstantAggregate>(C)) {
    auto *Struct = dyn_cast<StructType>(C.getType());
    for (auto [Index, Part] : enumerate(C.operand_values()))
      findPointers(
          Var, *cast<Constant>(Part),
          Offset + (Struct ? DL.getStructLayout(Struct)->getElementOffset(Index)
                           : DL.getTypeAllocSize(Part->getType()) * Index),
          Rows);
    return;
  }
  GlobalValue *Target = findTarget(C, getSide(Var));
  if (!Target)
    return;
  if (DL.getTypeStoreSize(C.getType()) != sizeof(uint64_t))
    reportError(Var, "'" + getSymbolName(Var) + "' starts with a part of " +
                         "an address, which differs between instances");
  LLVMContext &Context = Var.getContext();
  Rows.push_back(ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), &Var,
      ConstantInt::get(Type::getInt64Ty(Context), Offset)));
  Rows.push_back(Target);
}

void hive::listPointers(Module &M) {
  SmallVector<GlobalValue *> Lists;
  for (GlobalVariable *Var : to_vector(make_pointer_range(M.globals()))) {
    if (Var->isDeclarationForLinker() || !hasInstances(M, getSide(*Var)))
      continue;
    SmallVector<Constant *> Rows;
    findPointers(*Var, *Var->getInitializer(), /*Offset=*/0, Rows);
    Type *Int64 = Type::getInt64Ty(M.getContext());
    if (const Align A = M.getDataLayout().getPreferredAlign(Var);
        A > UsualAlign)
      Rows.append(
          {ConstantInt::get(Int64, 0), ConstantInt::get(Int64, A.value())});
    if (Rows.empty())
      continue;

    Constant *Table = ConstantStruct::getAnon(Rows);
    auto *List =
        new GlobalVariable(M, Table->getType(), /*isConstant=*/false,
                           GlobalValue::PrivateLinkage, Table, "hive.pointers");
    List->setAlignment(Align::Of<hive_pointer>());
    List->setSection(getNameInDomain(".data", getSide(*Var)) +
                     HIVE_POINTERS_INFIX);
    // The linker keeps the list for as long as the variable.
    List->setMetadata(LLVMContext::MD_associated,
                      MDNode::get(M.getContext(), ValueAsMetadata::get(Var)));
    Lists.push_back(List);
  }
  if (!Lists.empty())
    appendToCompilerUsed(M, Lists);
}
