//===- DomainName.h - What a domain may be called ---------------*- C++ -*-===//

#ifndef HIVE_DRIVER_DOMAINNAME_H
#define HIVE_DRIVER_DOMAINNAME_H

#include "format/hive_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hive {

/// Whether \p Name is a C identifier, in ASCII.
inline bool isIdentifier(llvm::StringRef Name) {
  return !Name.empty() && !llvm::isDigit(Name.front()) &&
         llvm::all_of(Name,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

inline bool isPositiveNumber(llvm::StringRef Name) {
  return !Name.empty() && Name.front() != '0' &&
         llvm::all_of(Name, llvm::isDigit);
}

inline bool isDomainName(llvm::StringRef Name) {
  return isIdentifier(Name) || isPositiveNumber(Name);
}

/// Returns the domain that owns a section called \p Section, or "" for the
/// host.
inline llvm::StringRef domainOfSection(llvm::StringRef Section) {
  auto [Kind, Rest] = Section.split(HIVE_DOMAIN_INFIX);
  // With no second dot, it holds a static variable of a function "hive".
  if (!llvm::is_contained({".text", ".data", ".bss"}, Kind) ||
      !Rest.contains('.'))
    return "";
  return Rest.split('.').first;
}

} // namespace hive

#endif
