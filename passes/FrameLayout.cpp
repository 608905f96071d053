//===- FrameLayout.cpp - Offsets of a function's fixed-size locals --------===//

#include "passes/FrameLayout.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/StackLifetime.h"

using namespace llvm;
using namespace hive;

/// At least one byte, so that every object has an address of its own.
static uint64_t getSize(const AllocaInst &Local) {
  const TypeSize Size = Local.getAllocationSize(Local.getDataLayout())
                            .value_or(TypeSize::getZero());
  return std::max<uint64_t>(Size.getFixedValue(), 1);
}

FrameLayout::FrameLayout(const Function &F, ArrayRef<AllocaInst *> Locals)
    : Offsets(Locals.size()) {
  const SmallVector<const AllocaInst *> Tracked(Locals);
  StackLifetime Lifetimes(F, Tracked, StackLifetime::LivenessType::May);
  Lifetimes.run();
  // A longjmp takes an edge that the analysis does not see.
  const bool MayJumpBack = F.callsFunctionThatReturnsTwice();

  // Small objects first, where an immediate offset reaches them.
  SmallVector<size_t> Order = to_vector(seq(Locals.size()));
  sort(Order, [&](size_t A, size_t B) {
    return std::pair(getSize(*Locals[A]), A) <
           std::pair(getSize(*Locals[B]), B);
  });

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
    Size = std::max(Size, alignTo(Offset + Bytes, DataStackAlign));
    Alignment = std::max(Alignment, Local->getAlign());
  }
}
