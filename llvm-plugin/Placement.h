//===- Placement.h - Where a declaration belongs ----------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_PLACEMENT_H
#define HIVE_PLUGIN_PLACEMENT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace hive::frontend {

/// The roles of passes/Annotations.h.
enum class Role { Var, Fun, Entry, Host, Helper };

llvm::StringRef roleName(Role R);

/// The macro of <hive.h> that asks for \p R.
llvm::StringRef macroName(Role R);

struct Placement {
  Role Kind;
  /// Empty for the host and for helpers.
  std::string Domain;

  /// Whether only the domain itself may use the declaration.
  bool isPrivate() const { return Kind == Role::Var || Kind == Role::Fun; }

  /// What a user writes, such as "PRI_VAR(1)".
  std::string spelling() const;

  /// The text of the annotate attribute that holds a placement in the AST.
  std::string encode() const;
  static std::optional<Placement> decode(llvm::StringRef Text);

  bool operator==(const Placement &Other) const {
    return Kind == Other.Kind && Domain == Other.Domain;
  }
  bool operator!=(const Placement &Other) const { return !(*this == Other); }
};

/// The one spelling of a domain's name: numbers become decimal. The private
/// libc's domain is a valid name only with \p AllowTemplate.
llvm::Expected<std::string> normalizeDomainName(llvm::StringRef Name,
                                                bool AllowTemplate);

} // namespace hive::frontend

#endif
