//===- Sandboxes.h - What a sandbox may call --------------------*- C++ -*-===//

#ifndef HIVE_PASSES_SANDBOXES_H
#define HIVE_PASSES_SANDBOXES_H

#include "passes/Placement.h"

#include "llvm/Support/JSON.h"

namespace hive {

/// The names that HIVE_ALLOW gives each domain.
using Permissions = std::map<std::string, std::vector<std::string>>;
void notePermissions(llvm::Module &M, const Permissions &Allowed);

/// Adds "allowed" and "exits" to the unit's record.
void recordSandboxes(llvm::json::OStream &J, llvm::Module &M);

} // namespace hive

#endif
