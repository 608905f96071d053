//===- Exits.h - Functions by which a call leaves a domain ------*- C++ -*-===//

#ifndef HIVE_PASSES_EXITS_H
#define HIVE_PASSES_EXITS_H

#include "passes/Signature.h"

namespace hive {

/// Makes them on demand, in the domain of the call that needs one. Each has the
/// flat type of that call, so the call only has to change its callee.
class Exits {
public:
  /// Crosses to Callee, which is known to be on another side.
  llvm::Function *getCrossing(llvm::CallInst &Call, llvm::GlobalValue &Callee);

  /// Callee.hive.D. Unless some file or the private libc defines that, a weak
  /// definition here looks for Callee in the domain, then for its door, and
  /// then calls out.
  llvm::GlobalValue *getWrapper(llvm::CallInst &Call,
                                llvm::GlobalValue &Callee);

  /// Takes the call's arguments and then a pointer, and goes where the routes
  /// say. Unless Mark is null, a target in the domain has to have it.
  llvm::Function *getRouter(llvm::CallInst &Call, llvm::ConstantInt *Mark);

private:
  llvm::GlobalVariable *getCallOutDoor(const Signature &Sig,
                                       llvm::Function &Model);
  /// Ends the function with a crossing through Door, or a call out to Target if
  /// Door is null or turns out to be.
  void emitExit(llvm::IRBuilderBase &B, const Signature &Sig, llvm::Value *Door,
                llvm::Value *Target);

  llvm::DenseMap<Signature::Key, llvm::GlobalVariable *> CallOutDoors;
  /// By domain, callee and signature. A router's mark stands for its callee.
  llvm::DenseMap<std::tuple<llvm::StringRef, llvm::Constant *, Signature::Key>,
                 llvm::Function *>
      Made;
};

/// Callee.hive.Domain, as a weak reference if this module does not define it.
llvm::GlobalValue *getCopyIfAny(llvm::GlobalValue &Callee,
                                llvm::StringRef Domain);

} // namespace hive

#endif
