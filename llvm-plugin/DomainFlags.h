//===- DomainFlags.h - HIVE_DOMAIN ------------------------------*- C++ -*-===//

#ifndef HIVE_PLUGIN_DOMAINFLAGS_H
#define HIVE_PLUGIN_DOMAINFLAGS_H

#include "llvm-plugin/Options.h"
#include <map>

namespace hive::frontend {

/// By the domain's name. Those that the file says nothing about are absent.
using DomainFlags = std::map<std::string, uint32_t>;

/// Merges every HIVE_DOMAIN with -fhive-domain=, and reports conflicts.
DomainFlags readDomainFlags(clang::ASTContext &Ctx, const Options &Opts);

} // namespace hive::frontend

#endif
