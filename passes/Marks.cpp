//===- Marks.cpp - Function types, as the machine checks them -------------===//

#include "passes/Marks.h"

#include "passes/Placement.h"
#include "passes/Registers.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace hive;

/// Leaves out the names of structures, which differ from file to file.
static void describe(raw_ostream &OS, const Type &Ty) {
  if (Ty.isArrayTy())
    OS << Ty.getArrayNumElements();
  if (!Ty.isAggregateType()) {
    OS << Ty << ' ';
    return;
  }
  OS << '(';
  for (const Type *Part : Ty.subtypes())
    describe(OS, *Part);
  OS << ')';
}

/// From 1 to 6 for a result that comes back in one general register, or else 0.
static uint64_t numberResult(const Type &Ty) {
  constexpr unsigned Widths[] = {1, 8, 16, 32, 64};
  for (const auto [Index, Width] : enumerate(Widths))
    if (Ty.isIntegerTy(Width))
      return Index + 1;
  return Ty.isPointerTy() ? std::size(Widths) + 1 : 0;
}

ConstantInt *hive::getMark(const Module &M, const FunctionType &Ty,
                           StringRef Side) {
  SmallString<64> Text(Side == HostSide ? "host" : "");
  raw_svector_ostream OS(Text);
  const uint64_t Result = numberResult(*Ty.getReturnType());
  if (Result == 0 && !Ty.getReturnType()->isVoidTy())
    describe(OS, *Ty.getReturnType());
  OS << ':';
  for (const Type *Param : Ty.params())
    describe(OS, *Param);
  const uint64_t Hash = (xxh3_64bits(Text) & ~uint64_t{HIVE_MARK_RESULT}) |
                        Result << countr_zero(unsigned{HIVE_MARK_RESULT});

  // No byte of this, or of its negation, starts what the scanner rejects.
  constexpr uint64_t X86Free = 0x3f3f3f3f3f3f3f00, X86 = 0x4040404040404000;
  constexpr uint64_t AdrOffset = 0x60ffffe0, Adr = 0x10000000;
  return ConstantInt::get(
      Type::getIntNTy(M.getContext(), isX86(M) ? 64 : 32),
      (isX86(M) ? X86 | (Hash & X86Free) : Adr | (Hash & AdrOffset)) |
          HIVE_MARK_BITS);
}

ConstantInt *hive::getMark(const CallBase &Call) {
  return getMark(*Call.getModule(), *Call.getFunctionType(),
                 getSide(*Call.getFunction()));
}

bool hive::canBeMarked(const Function &F) {
  return !F.hasPrefixData() && !F.hasMetadata(LLVMContext::MD_func_sanitize) &&
         !F.hasMetadata(LLVMContext::MD_kcfi_type) &&
         F.getFnAttributeAsParsedInteger("patchable-function-prefix") == 0;
}

void hive::setMark(Function &F, Constant *Mark) {
  constexpr uint8_t Int3 = 0xcc, Udf = 0, Movabs[] = {0x48, 0xb8};
  const bool IsX86 = isX86(*F.getParent());
  const Align Alignment =
      std::max(F.getAlign().valueOrOne(), Align(IsX86 ? 16 : 4));
  SmallVector<uint8_t> Padding(Alignment.value() -
                                   Mark->getType()->getIntegerBitWidth() / 8,
                               IsX86 ? Int3 : Udf);
  // As the operand of a movabs, the mark does not throw disassemblers off.
  if (IsX86)
    copy(Movabs, Padding.end() - std::size(Movabs));
  F.setPrefixData(ConstantStruct::getAnon(
      {ConstantDataArray::get(F.getContext(), Padding), Mark},
      /*Packed=*/true));
}

ConstantInt *hive::getNegatedMark(ConstantInt *Mark) {
  return ConstantInt::get(Type::getInt64Ty(Mark->getContext()),
                          -Mark->getZExtValue());
}

Value *hive::hasMark(IRBuilderBase &B, Value *Pointer, ConstantInt *Mark) {
  const int64_t Size = Mark->getBitWidth() / 8;
  LoadInst *Found = B.CreateAlignedLoad(
      Mark->getType(), B.CreatePtrAdd(Pointer, B.getInt64(-Size)),
      Align(isX86(B) ? 1 : 4), "mark");
  markUnguarded(*Found);
  if (!isX86(B))
    return B.CreateICmpEQ(Found, Mark, "marked");
  return B.CreateIsNull(B.CreateAdd(Found, hideValue(B, getNegatedMark(Mark))),
                        "marked");
}
