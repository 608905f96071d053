//===- FrameLayout.cpp - Offsets of a function's fixed-size locals --------===//

#include "passes/FrameLayout.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/StackLifetime.h"
#include "llvm/CodeGen/StackProtector.h"

using namespace llvm;
using namespace hive;

/// At least one byte, so that every object has an address of its own.
static uint64_t getSize(const AllocaInst &Local) {
  const TypeSize Size = Local.getAllocationSize(Local.getDataLayout())
                            .value_or(TypeSize::getZero());
  return std::max<uint64_t>(Size.getFixedValue(), 1);
}

/// An overflow runs upward, so what is likelier to overflow goes higher.
static unsigned getRisk(MachineFrameInfo::SSPLayoutKind Kind) {
  switch (Kind) {
  case MachineFrameInfo::SSPLK_LargeArray:
    return 2;
  case MachineFrameInfo::SSPLK_SmallArray:
    return 1;
  default:
    return 0;
  }
}

FrameLayout::FrameLayout(Function &F, ArrayRef<AllocaInst *> Locals)
    : Offsets(Locals.size()) {
  const SmallVector<const AllocaInst *> Tracked(Locals);
  StackLifetime Lifetimes(F, Tracked, StackLifetime::LivenessType::May);
  Lifetimes.run();
  // A longjmp takes an edge that the analysis does not see.
  const bool MayJumpBack = F.callsFunctionThatReturnsTwice();

  DenseMap<const AllocaInst *, MachineFrameInfo::SSPLayoutKind> Protected;
  const bool HasCanary =
      SSPLayoutAnalysis::requiresStackProtector(&F, &Protected);

  // Small objects first, where an immediate offset reaches them.
  SmallVector<size_t> Order = to_vector(seq(Locals.size()));
  auto Key = [&](size_t I) {
    return std::tuple(getRisk(Protected.lookup(Locals[I])), getSize(*Locals[I]),
                      I);
  };
  sort(Order, [&](size_t A, size_t B) { return Key(A) < Key(B); });

  // Each takes the first gap among the placed objects that it is live with.
  SmallVector<size_t> ByOffset;
  for (const size_t I : Order) {
    const AllocaInst *Local = Locals[I];
    const uint64_t Bytes = getSize(*Local);
    uint64_t Offset = 0;
    for (const size_t Other : ByOffset) {
      if (Offset + Bytes <= Offsets[Other])
        break;
      if (MayJumpBack || Lifetimes.getLiveRange(Local).overlaps(
                             Lifetimes.getLiveRange(Locals[Other])))
        Offset =
            std::max(Offset, alignTo(Offsets[Other] + getSize(*Locals[Other]),
                                     Local->getAlign()));
    }
    Offsets[I] = Offset;
    ByOffset.insert(
        partition_point(ByOffset,
                        [&](size_t Other) { return Offsets[Other] <= Offset; }),
        I);
    Size = std::max(Size, Offset + Bytes);
    Alignment = std::max(Alignment, Local->getAlign());
  }

  if (HasCanary) {
    CanaryOffset = alignTo(Size, Align::Of<uint64_t>());
    Size = *CanaryOffset + sizeof(uint64_t);
  }
  Size = alignTo(Size, DataStackAlign);
}
