//===- Latecomers.cpp - Places what LLVM has added ------------------------===//
//
// The optimiser makes variables out of others, and instrumentation adds
// counters and the functions that write them out. None has a placement.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Reach.h"

using namespace llvm;
using namespace hive;

void hive::placeLatecomers(Module &M) {
  const Settings S = Settings::read(M);
  // The optimiser's copies of a function inherit its side.
  for (Function &F : M)
    if (getRole(F) == Role::None)
      S.place(F, Role::None, HostSide);

  if (S.DefaultDomain.empty())
    return;
  // A profiler's runtime finds its counters by section, or is told of them.
  const Reach Host(M, HostSide);
  for (GlobalVariable &Var : M.globals())
    if (isWritableData(Var) && getRole(Var) == Role::None &&
        Var.hasLocalLinkage() && !Var.hasSection() &&
        !Host.Mentioned.contains(&Var))
      S.place(Var, Role::Var, S.DefaultDomain);
}
