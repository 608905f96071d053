//===- Allocators.h - The functions that make up a heap ---------*- C++ -*-===//

#ifndef HIVE_FORMAT_ALLOCATORS_H
#define HIVE_FORMAT_ALLOCATORS_H

#include "llvm/ADT/StringRef.h"

namespace hive {

/// A program that replaces these replaces the host's heap. If a domain's calls
/// went there too, what it allocates would be public.
constexpr llvm::StringLiteral AllocatorNames[] = {"aligned_alloc",
                                                  "calloc",
                                                  "free",
                                                  "malloc",
                                                  "malloc_usable_size",
                                                  "memalign",
                                                  "posix_memalign",
                                                  "pvalloc",
                                                  "realloc",
                                                  "reallocarray",
                                                  "valloc"};

} // namespace hive

#endif
