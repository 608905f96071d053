//===- Registers.cpp - The machine state that generated code uses ---------===//

#include "passes/Registers.h"

#include "passes/Placement.h"

using namespace llvm;
using namespace hive;

static constexpr uint64_t LaneSize = uint64_t(1) << HIVE_LANE_BITS;
/// HIVE_ARENA and HIVE_ARENA_BITS, of runtime/core/abi.h.
static constexpr uint64_t Arena = 0x200000000000, ArenaBits = 44;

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
  GlobalVariable *Symbol = F.getParent()->getOrInsertGlobal(
      getNameInDomain(Name, getSide(F)), ArrayType::get(B.getInt8Ty(), 0));
  Symbol->setVisibility(GlobalValue::HiddenVisibility);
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

Value *hive::hideValue(IRBuilderBase &B, Value *Pointer) {
  auto *Ty = FunctionType::get(B.getPtrTy(), B.getPtrTy(), false);
  CallInst *Copy = B.CreateCall(InlineAsm::get(Ty, "", "=r,0", false), Pointer);
  Copy->setDoesNotAccessMemory();
  return Copy;
}
