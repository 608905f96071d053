//===- Libraries.h - Objects that the link step places ----------*- C++ -*-===//

#ifndef HIVE_FORMAT_LIBRARIES_H
#define HIVE_FORMAT_LIBRARIES_H

#include "format/hive_format.h"

#include "llvm/ADT/StringRef.h"

namespace hive {

/// -fhive-library compiles for this domain, as for any other.
constexpr llvm::StringLiteral LibraryDomain = "__library";

/// In the copy that the link step makes for domain D, the library's x is named
/// x.hive-in-D. The usual suffixes follow that.
constexpr llvm::StringLiteral CopyInfix = ".hive-in-";

/// The assembler runs no plugin, so hive-cc only has it define a local symbol:
/// this, and then the name of the domain that the object belongs in.
constexpr llvm::StringLiteral AssemblyMark =
    "__hive_assembly" HIVE_DOMAIN_INFIX;

} // namespace hive

#endif
