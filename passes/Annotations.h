//===- Annotations.h - What the front end tells the passes ------*- C++ -*-===//
//
// The front end decides where every declaration belongs, and leaves the result
// in the module, so that the passes need no options and work the same in clang,
// opt and llc. This is private to the plugin: no object file contains it.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_PASSES_ANNOTATIONS_H
#define HIVE_PASSES_ANNOTATIONS_H

#include "llvm/ADT/StringRef.h"

namespace hive {

/// A constant string global, kept by llvm.compiler.used, that holds JSON:
///
///   {"masks": "tuned" | "bfxil", "mask_host": false, "private_copy": false,
///    "default_domain": "db", "file": "a.c", "flags": {"client": 1},
///    "allowed": {"parser": ["log"]}, "host_integrity": false,
///    "typed_calls": true,
///    "symbols": [{"name": "sign", "role": "entry", "domain": "1",
///                 "at": "a.c:3:18", "param_sizes": [8, 64], "leaf": false}]}
///
/// Every key is optional. "name" is the linker's name of a file-scope function
/// or variable, defined here or not. "role" is one of:
///
///   var, fun, entry   private to "domain"
///   host              marked HIVE_HOST
///   helper            an inline function; static ones need no record
///
/// "param_sizes" gives sizeof each parameter of an entry. Writable variables
/// that are defined here and have no record go to "default_domain". "file" is
/// the source file's name, if -ffile-prefix-map changes it. "flags" has those
/// of each domain that the file gives any. "leaf" marks HIVE_TRUSTED_LEAF, and
/// "allowed" lists each HIVE_ALLOW.
constexpr llvm::StringLiteral AnnotationTable = "__hive_annotations";

/// A static local has no name that the front end knows. It carries
/// annotate("hive.var.DOMAIN") or annotate("hive.host") instead. Any other
/// annotation that starts with "hive." is dropped.
constexpr llvm::StringLiteral AnnotationPrefix = "hive.";

/// A boundary annotation is annotate("hive.boundary.KIND:TEXT"). Only the front
/// end reads those. It writes a function __hive_wrap_SYMBOL.DOMAIN for each
/// that they apply to, and keeps it in llvm.compiler.used.
constexpr llvm::StringLiteral BoundaryPrefix = "hive.boundary.";
constexpr llvm::StringLiteral WrapperPrefix = "__hive_wrap_";

/// An entry's *front*, __hive_front_SYMBOL, is such a wrapper in the host. One
/// that handles faults calls the second of these.
constexpr llvm::StringLiteral FrontPrefix = "__hive_front_";
constexpr llvm::StringLiteral RewindTest = "__hive_was_rewound";

} // namespace hive

#endif
