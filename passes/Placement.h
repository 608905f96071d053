//===- Placement.h - Who owns each function and variable --------*- C++ -*-===//
//
// A *side* is the host or one domain, and is named by the domain's name, which
// is empty for the host. Placement is kept in attributes, where it survives the
// optimiser and is inherited by the copies that the optimiser makes.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_PLACEMENT_H
#define HIVE_PASSES_PLACEMENT_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

#include <map>
#include <optional>
#include <string>

namespace hive {

constexpr llvm::StringRef HostSide;

enum class Role {
  None,     ///< Unannotated: the host's if defined here, otherwise unknown.
  Host,     ///< Known to be the host's.
  Helper,   ///< A static or inline function, which domains get clones of.
  Shadow,   ///< A helper that the host keeps only to give it an address.
  Var,      ///< PRI_VAR
  Fun,      ///< PRI_FUN
  Entry,    ///< PRI_ENTRY, until it is split into a stub and a body.
  Stub,     ///< The host's half of an entry.
  Internal, ///< Domain code whose address no C pointer holds.
};

llvm::StringRef getRoleName(Role R);
std::optional<Role> parseRole(llvm::StringRef Name);

/// These three look through an alias.
Role getRole(const llvm::GlobalValue &GV);
llvm::StringRef getSide(const llvm::GlobalValue &GV);
/// "file:line:column", or empty if the front end did not say.
llvm::StringRef getLocation(const llvm::GlobalValue &GV);

void setRole(llvm::GlobalObject &GO, Role R);
void setLocation(llvm::GlobalObject &GO, llvm::StringRef At);

inline bool isInDomain(const llvm::GlobalValue &GV) {
  return !getSide(GV).empty();
}

/// Whether this is one of LLVM's own tables or intrinsics, or annotation text.
bool isCompilerOwned(const llvm::GlobalValue &GV);

/// Whether this file defines GV as a variable that the program can write.
bool isWritableData(const llvm::GlobalVariable &GV);

/// The domains that have code or variables in M.
llvm::SmallSetVector<llvm::StringRef, 4> getDomains(const llvm::Module &M);

/// The flags that M gives domains, which need not have anything in M.
using DomainFlags = std::map<std::string, uint64_t>;
DomainFlags getFlags(const llvm::Module &M);
uint64_t getFlags(const llvm::Module &M, llvm::StringRef Side);
void setFlags(llvm::Module &M, const DomainFlags &Flags);

llvm::SmallVector<llvm::StringRef, 2>
getDomainsWithInstances(const llvm::Module &M);
bool hasInstances(const llvm::Module &M, llvm::StringRef Side);
inline bool hasInstances(const llvm::Function &F) {
  return hasInstances(*F.getParent(), getSide(F));
}
/// Whether it takes compiled guards to keep F's instances apart.
inline bool isGuarded(const llvm::Function &F) {
  return hasInstances(F) && F.getParent()->getTargetTriple().isX86();
}

bool isSandbox(const llvm::Function &F);

bool isTrustedLeaf(const llvm::Function &F);
void setTrustedLeaf(llvm::Function &F);

/// The functions that M defines in domains, safe to walk while adding others.
llvm::SmallVector<llvm::Function *> getDomainFunctions(llvm::Module &M);

/// The functions that run before and after main.
llvm::SmallVector<llvm::Function *> getStructors(llvm::Module &M);

/// The name that the linker sees.
llvm::StringRef getSymbolName(const llvm::GlobalValue &GV);
/// "Name.hive.Domain"
std::string getNameInDomain(const llvm::Twine &Name, llvm::StringRef Domain);
/// Whether GV is trusted code that a domain may branch to.
bool isGate(const llvm::GlobalValue &GV);

/// Reports a user's mistake at the declaration of GV.
void reportError(const llvm::GlobalValue &GV, const llvm::Twine &Message);
/// Reports one at I, or without debug information at its function.
void reportError(const llvm::Instruction &I, const llvm::Twine &Message);

/// What holds for a whole module, from the first pass to the last.
struct Settings {
  static bool exist(const llvm::Module &M);
  static Settings read(const llvm::Module &M);
  static void drop(llvm::Module &M);
  void write(llvm::Module &M) const;

  /// Gives GO to a side, and sets a function up for that side's masks.
  void place(llvm::GlobalObject &GO, Role R, llvm::StringRef Side) const;

  llvm::StringRef Masks;
  /// The owner of the writable variables that have no role.
  llvm::StringRef DefaultDomain;
  bool MaskHost = false;
  bool PrivateCopy = false;
  bool HostIntegrity = false;
  bool TypedCalls = true;
};

} // namespace hive

#endif
