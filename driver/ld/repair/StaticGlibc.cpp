//===- StaticGlibc.cpp - The real xrstor in libc.a ------------------------===//

#include "driver/ld/repair/StaticGlibc.h"
#include "driver/ld/repair/Encoding.h"

using namespace llvm;

namespace hive::repair {

bool redirectGlibcXrstor(Image &Program, uint64_t Address) {
  // xor %edx, %edx; xrstor 0x40(%rsp)
  static constexpr uint8_t Expected[] = {0x31, 0xd2, 0x0f, 0xae,
                                         0x6c, 0x24, 0x40};
  constexpr uint64_t Before = sizeof Expected - BranchSize;
  std::optional<Extent> Function = Program.functionAt(Address);
  const Image::Symbol *Substitute = Program.findSymbol("__hive_xrstor");
  if (!Substitute || !Function || !Function->Name.starts_with("_dl_") ||
      Program.original(Address - Before).take_front(sizeof Expected) !=
          ArrayRef(Expected))
    return false;
  Program.write(Address, encodeBranch(CallRel32, Address, Substitute->Start));
  return true;
}

} // namespace hive::repair
