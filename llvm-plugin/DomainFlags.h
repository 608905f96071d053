//===- DomainFlags.h - HIVE_DOMAIN and HIVE_ALLOW ---------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_DOMAINFLAGS_H
#define HIVE_PLUGIN_DOMAINFLAGS_H

#include "llvm-plugin/Options.h"
#include <map>
#include <set>

namespace hive::frontend {

/// By the domain's name. Those that the file says nothing about are absent.
using DomainFlags = std::map<std::string, uint32_t>;

/// Merges every HIVE_DOMAIN with -fhive-domain=, and reports conflicts.
DomainFlags readDomainFlags(clang::ASTContext &Ctx, const Options &Opts);

/// The symbols that HIVE_ALLOW lets each sandbox call.
using Permissions = std::map<std::string, std::set<std::string>>;
Permissions readPermissions(clang::ASTContext &Ctx);

} // namespace hive::frontend

#endif
