//===- PrivateCopy.cpp - Renames code that every domain gets --------------===//
//
// In the private libc every name, defined or not, means the domain's own copy.
// "host.X" is the way to say the host's X. This waits until the optimiser has
// finished, since that knows library functions by name.
//
//===----------------------------------------------------------------------===//

#include "passes/Passes.h"
#include "passes/Placement.h"

using namespace llvm;
using namespace hive;

static bool isShared(const GlobalValue &GV) {
  return isCompilerOwned(GV) || isGate(GV) ||
         getSymbolName(GV) == "__hive_image";
}

void hive::renamePrivateCopy(Module &M) {
  const Settings S = Settings::read(M);
  if (!S.PrivateCopy)
    return;

  const StringRef Domain = S.DefaultDomain;
  SmallVector<GlobalObject *> Imports;
  for (GlobalValue &GV : M.global_values()) {
    if (GV.isDeclaration() && getSymbolName(GV).starts_with("host."))
      Imports.push_back(cast<GlobalObject>(&GV));
    else if (!isShared(GV) && !GV.hasPrivateLinkage() &&
             !GV.getName().ends_with(getNameInDomain("", Domain)))
      GV.setName(getNameInDomain(getSymbolName(GV), Domain));
  }
  // Only now are the plain names free.
  for (GlobalObject *GO : Imports) {
    GO->setName(getSymbolName(*GO).split('.').second.str());
    setRole(*GO, Role::Host);
  }
}
