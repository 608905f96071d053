//===- Tables.h - Doors and routes ------------------------------*- C++ -*-===//
//
// Emits the rows of the tables that hive_format.h defines.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_TABLES_H
#define HIVE_PASSES_TABLES_H

#include "passes/Placement.h"

namespace hive {

/// A side's party number, which for a domain only the link step knows.
llvm::Constant *getParty(llvm::Module &M, llvm::StringRef Side);

/// Emits an internal door to Thunk, which runs on the side that it is on.
llvm::GlobalVariable *emitDoor(const llvm::Twine &Name, llvm::Function &Thunk,
                               uint32_t ArgumentSize, uint32_t ResultSize,
                               uint64_t Flags = 0);

void emitRoute(llvm::GlobalValue &Pointer, llvm::StringRef Side,
               llvm::GlobalValue &Target);

/// Emits the route that lets a sandbox call Pointer.
void emitPermission(llvm::GlobalValue &Pointer, llvm::StringRef Sandbox);

/// These two say that Pointer counts as having Mark, in domains or in the host.
void emitMarkRoute(llvm::GlobalValue &Pointer, uint64_t Mark);
void emitHostTarget(llvm::GlobalValue &Pointer, uint64_t Mark);

/// Nothing refers to a route or a target, so this must follow the last.
void keepRoutes(llvm::Module &M);

/// The target of this module's route from Pointer for Domain, or null.
llvm::GlobalValue *findRoute(llvm::GlobalValue &Pointer,
                             llvm::StringRef Domain);

} // namespace hive

#endif
