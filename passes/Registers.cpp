//===- Registers.cpp - The machine state that generated code uses ---------===//

#include "passes/Registers.h"

#include "passes/Placement.h"

#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace hive;

static constexpr uint64_t LaneSize = uint64_t(1) << HIVE_LANE_BITS;
static constexpr uint64_t Arena = HIVE_ARENA, ArenaBits = HIVE_ARENA_BITS;
static constexpr StringLiteral UnguardedKind = "hive.unguarded";

static Value *nameRegister(LLVMContext &C, StringRef Name) {
  return MetadataAsValue::get(C, MDNode::get(C, MDString::get(C, Name)));
}

Value *hive::readRegister(IRBuilderBase &B, StringRef Name) {
  return B.CreateIntrinsic(Intrinsic::read_register, B.getInt64Ty(),
                           nameRegister(B.getContext(), Name), {}, Name);
}

void hive::writeRegister(IRBuilderBase &B, StringRef Name, Value *V) {
  B.CreateIntrinsic(Intrinsic::write_register, B.getInt64Ty(),
                    {nameRegister(B.getContext(), Name), V});
}

Value *hive::getLaneAddress(IRBuilderBase &B, uint64_t Offset) {
  Value *Inside = readRegister(B, isX86(B) ? "rsp" : DataStackRegister);
  Value *Lane =
      B.CreateIntToPtr(B.CreateAnd(Inside, -LaneSize), B.getPtrTy(), "lane");
  return Offset ? B.CreatePtrAdd(Lane, B.getInt64(Offset)) : Lane;
}

void hive::describeLaneAddress(const Module &M, uint64_t Offset,
                               SmallVectorImpl<uint64_t> &Formula) {
  using namespace dwarf;
  constexpr uint64_t RSP = 7, X28 = 28;
  // clang-format off
  Formula.append({DW_OP_bregx, isX86(M) ? RSP : X28, 0,
                  DW_OP_constu, -LaneSize, DW_OP_and,
                  DW_OP_plus_uconst, Offset});
  // clang-format on
}

void hive::markUnguarded(Instruction &I) {
  I.setMetadata(UnguardedKind, MDNode::get(I.getContext(), {}));
}

bool hive::isUnguarded(const Instruction &I) {
  return I.hasMetadata(UnguardedKind);
}

CallInst *hive::emitRequest(IRBuilderBase &B, unsigned Request, Value *First,
                            Value *Second) {
  Type *Word = B.getInt64Ty();
  FunctionCallee Gate = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      "__hive_request", Word, Word, Word, Word);
  cast<Function>(Gate.getCallee())
      ->setVisibility(GlobalValue::HiddenVisibility);
  return B.CreateCall(Gate, {B.getInt64(Request), First, Second});
}

GlobalVariable *hive::getLinkSymbol(Module &M, StringRef Name,
                                    StringRef Domain) {
  GlobalVariable *Symbol =
      M.getOrInsertGlobal(getNameInDomain(Name, Domain),
                          ArrayType::get(Type::getInt8Ty(M.getContext()), 0));
  Symbol->setVisibility(GlobalValue::HiddenVisibility);
  return Symbol;
}

void hive::replaceOperand(Use &U, function_ref<Value *(IRBuilderBase &)> Emit) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  BasicBlock *From = Phi ? Phi->getIncomingBlock(U) : nullptr;
  IRBuilder<> B(Phi ? From->getTerminator() : cast<Instruction>(U.getUser()));
  if (Phi)
    Phi->setIncomingValueForBlock(From, Emit(B));
  else
    U.set(Emit(B));
}

Constant *hive::getHostTrap(Module &M, unsigned Reason) {
  const uint32_t Number = HIVE_TRAP_BASE + Reason;
  if (!isX86(M)) {
    const uint32_t Words[] = {0xb5000052,                // cbnz x18, 1f
                              0xd4200000 | Number << 5}; // brk #Number; 1:
    return ConstantDataArray::get(M.getContext(), Words);
  }
  const uint8_t Low = Number & 0xff, High = Number >> 8;
  SmallVector<uint8_t> Code;
  auto Add = [&](std::initializer_list<uint8_t> Bytes) { Code.append(Bytes); };
  if (M.getModuleFlag("cf-protection-branch"))
    Add({0xf3, 0x0f, 0x1e, 0xfa});             // endbr64
  Add({0x49, 0x89, 0xe3});                     // mov %rsp, %r11
  Add({0x49, 0xc1, 0xeb, ArenaBits});          // shr $ArenaBits, %r11
  Add({0x41, 0x83, 0xfb, Arena >> ArenaBits}); // cmp $..., %r11d
  Add({0x74, 0x08});                           // je 1f
  Add({0xcc});                                 // int3
  Add({0x0f, 0x1f, 0x80, Low, High, 0, 0});    // nopl Number(%rax); 1:
  return ConstantDataArray::get(M.getContext(), Code);
}

static Constant *getWindowSymbol(IRBuilderBase &B, StringRef Name) {
  Function &F = *B.GetInsertBlock()->getParent();
  GlobalVariable *Symbol = getLinkSymbol(*F.getParent(), Name, getSide(F));
  // It is among the code, so a medium code model need not treat it as far.
  if (F.getParent()->getCodeModel() != CodeModel::Large)
    Symbol->setCodeModel(CodeModel::Small);
  return Symbol;
}

Value *hive::isInWindow(IRBuilderBase &B, Value *Pointer) {
  if (isX86(B)) {
    Value *FromStart =
        B.CreateICmpUGE(Pointer, getWindowSymbol(B, HIVE_WINDOW_SYMBOL));
    Value *BeforeEnd =
        B.CreateICmpULT(Pointer, getWindowSymbol(B, HIVE_WINDOW_END_SYMBOL));
    return B.CreateAnd(FromStart, BeforeEnd, "inside");
  }
  // x30 is always in the window.
  auto *Ty = FunctionType::get(B.getInt64Ty(), B.getPtrTy(), false);
  CallInst *Difference = B.CreateCall(
      InlineAsm::get(Ty, "eor $0, $1, x30", "=r,r", false), Pointer);
  Difference->setDoesNotAccessMemory();
  return B.CreateIsNull(B.CreateLShr(Difference, HIVE_WINDOW_BITS), "inside");
}

void hive::emitTrap(IRBuilderBase &B, unsigned Reason) {
  const std::string Number = std::to_string(HIVE_TRAP_BASE + Reason);
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                              isX86(B) ? "int3; nopl " + Number + "(%rax)"
                                       : "brk #" + Number,
                              "", /*hasSideEffects=*/true));
}

Value *hive::hideValue(IRBuilderBase &B, Value *V) {
  auto *Ty = FunctionType::get(V->getType(), V->getType(), false);
  CallInst *Copy = B.CreateCall(InlineAsm::get(Ty, "", "=r,0", false), V);
  Copy->setDoesNotAccessMemory();
  return Copy;
}
