//===- Signature.h - How a call's arguments are passed ----------*- C++ -*-===//

#ifndef HIVE_PASSES_SIGNATURE_H
#define HIVE_PASSES_SIGNATURE_H

#include "passes/Placement.h"

#include "llvm/IR/IRBuilder.h"

#include <tuple>

namespace hive {

/// AArch64 passes a large aggregate as a pointer to a copy, and the IR does not
/// say how large. These note the size in an attribute while it is still known:
/// from the sizeof of each C parameter, or from the caller's temporary.
void noteAggregateSizes(llvm::Function &F, llvm::ArrayRef<uint64_t> ParamSizes);
void noteAggregateSizes(llvm::CallBase &Call);

/// Says that an argument is a va_list, or the pointer that the ABI passes for
/// one.
llvm::Attribute getVaListAttribute(llvm::LLVMContext &C);

/// Whether F is compiled with Feature, such as "+avx".
bool hasFeature(const llvm::Function &F, llvm::StringRef Feature);

/// The part of a call that its two ends must agree on.
struct Signature {
  explicit Signature(const llvm::Function &F);
  explicit Signature(const llvm::CallBase &Call);

  /// Adds a last argument that is a plain pointer.
  Signature withPointer() const;
  /// Adds a last argument that points to a va_list.
  Signature withVaList() const;

  /// Why no crossing can have this signature, or empty.
  llvm::StringRef findObstacle() const;

  /// The size of the object that argument I stands for, if it is a pointer only
  /// because the ABI passes or returns that object in memory.
  std::optional<uint64_t> getAggregateSize(unsigned I,
                                           const llvm::DataLayout &DL) const;
  bool isResult(unsigned I) const {
    return Attrs.hasParamAttr(I, llvm::Attribute::StructRet);
  }
  bool isVaList(unsigned I) const;

  llvm::CallInst *emitCall(llvm::IRBuilderBase &B, llvm::Value *Callee,
                           llvm::ArrayRef<llvm::Value *> Args) const;

  /// Starts an internal function of FlatType, with one empty block, that is
  /// compiled for the same processor as Model, or for Features.
  llvm::Function *createFunction(const llvm::Twine &Name, llvm::StringRef Side,
                                 llvm::Function &Model) const;

  /// The signature of a door's thunk: void (void *message, void *target).
  static Signature getThunk(llvm::LLVMContext &C);

  using Key = std::tuple<llvm::Type *, llvm::Type *, llvm::AttributeList,
                         llvm::CallingConv::ID, llvm::StringRef>;
  Key getKey() const {
    return {CalleeType, FlatType, Attrs, Convention, Features};
  }

  llvm::FunctionType *CalleeType;
  /// The same, but with the variadic arguments of one call as parameters.
  llvm::FunctionType *FlatType;
  /// Only those that affect the ABI.
  llvm::AttributeList Attrs;
  llvm::CallingConv::ID Convention = llvm::CallingConv::C;
  /// For a call on x86-64, the least vector extension that has the same ABI as
  /// its caller. Callers share the functions that are made for a signature, and
  /// one may be compiled for a processor that the program is not running on.
  llvm::StringRef Features;

private:
  explicit Signature(llvm::FunctionType *Ty) : CalleeType(Ty), FlatType(Ty) {}
};

/// Calls Name, and declares it with the types of Result and Args.
llvm::CallInst *emitNamedCall(llvm::IRBuilderBase &B, llvm::StringRef Name,
                              llvm::Type *Result,
                              llvm::ArrayRef<llvm::Value *> Args);

/// Calls the runtime's function Name, in the domain that B is in.
llvm::CallInst *emitRuntimeCall(llvm::IRBuilderBase &B, llvm::StringRef Name,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Args);

/// Returns Result, which may be null or void, from the function being built.
void emitReturn(llvm::IRBuilderBase &B, llvm::Value *Result);

} // namespace hive

#endif
