//===- Markers.h - What the front end says about arguments ------*- C++ -*-===//
//
// Clang's IR keeps neither a type's padding nor the fact that a pointer is a
// va_list, and a crossing needs both. llvm-plugin/Arguments.cpp leaves these
// markers in every function that may end up in a domain, and hive-markers
// removes them all before the optimiser runs.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_MARKERS_H
#define HIVE_PASSES_MARKERS_H

#include "llvm/ADT/StringRef.h"

namespace hive {

/// void *(void *object, const char *mask) returns `object`, a temporary that is
/// about to be passed or returned. `mask` is a string literal with a byte for
/// each of the object's, in which the bits of padding are zero.
constexpr llvm::StringLiteral PaddingMarker = "__hive_mark_padding";

/// void *(void *object, const char *alignment) returns `object`, a temporary
/// that is about to be passed, and that va_arg would expect at a multiple of
/// `alignment`, a decimal number.
constexpr llvm::StringLiteral AlignmentMarker = "__hive_mark_alignment";

/// void *(void *list) returns `list`, a va_list that is about to be passed and
/// has decayed to a pointer.
constexpr llvm::StringLiteral VaListMarker = "__hive_mark_va_list";

/// An entry's parameter of type va_list is annotated with this.
constexpr llvm::StringLiteral VaListAnnotation = "hive.va_list";

} // namespace hive

#endif
