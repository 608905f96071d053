//===- Record.h - Lines of JSON in an object --------------------*- C++ -*-===//

#ifndef HIVE_PASSES_RECORD_H
#define HIVE_PASSES_RECORD_H

#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

namespace hive {

std::string toUTF8(llvm::StringRef Text);

/// Adds a line to the unallocated Section: an object with the format's version,
/// and then the attributes that Write gives it.
void appendJSONLine(llvm::Module &M, llvm::StringRef Section,
                    llvm::function_ref<void(llvm::json::OStream &)> Write);

} // namespace hive

#endif
