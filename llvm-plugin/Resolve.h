//===- Resolve.h - Decide where everything goes -----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_RESOLVE_H
#define HIVE_PLUGIN_RESOLVE_H

#include "llvm-plugin/Options.h"
#include "llvm-plugin/Placement.h"
#include "llvm-plugin/UseGraph.h"

namespace hive::frontend {

/// A placement, and the evidence that a diagnostic shows for it.
struct Decision {
  enum class Reason {
    Annotation, ///< The annotation at Loc.
    Default,    ///< Its region, or for a helper its linkage.
    Use,        ///< A helper that uses the private symbol Cause at Loc.
    Alias,      ///< An alias of Cause.
  };

  Placement Place;
  Reason Why;
  /// The annotated declaration, or else the definition.
  const clang::DeclaratorDecl *Subject;
  clang::SourceLocation Loc;
  const clang::DeclaratorDecl *Cause = nullptr;
};

/// By canonical declaration. What is absent is public, the host's, or defined
/// in another file.
class Decisions {
public:
  /// Places every symbol of \p Graph.
  static Decisions resolve(const UseGraph &Graph, const Options &Opts);

  const Decision *find(const clang::DeclaratorDecl *D) const {
    auto It = Map.find(D);
    return It == Map.end() ? nullptr : &It->second;
  }

  /// Empty if \p D is in no domain.
  llvm::StringRef domainOf(const clang::DeclaratorDecl *D) const {
    const Decision *Found = find(D);
    return Found ? llvm::StringRef(Found->Place.Domain) : "";
  }

  /// The owner of what has no declaration, such as a compound literal.
  llvm::StringRef defaultDomain() const { return DefaultDomain; }

private:
  void adoptHelpers(const UseGraph &Graph);
  void followAliases(const UseGraph &Graph);

  llvm::DenseMap<const clang::DeclaratorDecl *, Decision> Map;
  llvm::StringRef DefaultDomain;
};

/// Where \p Definition goes if it has no annotation, and uses nothing private.
std::optional<Placement> defaultPlacement(const clang::FunctionDecl &Definition,
                                          const Region &Around);

/// Whether \p Definition is inline and leaves the symbol to another file.
bool isInlineOnly(const clang::FunctionDecl &Definition);

/// Whether libc calls \p Function, with the host's rights, at start-up or exit.
bool isCalledByLibc(const clang::FunctionDecl &Function);

} // namespace hive::frontend

#endif
