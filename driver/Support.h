//===- Support.h - What the driver's programs share -------------*- C++ -*-===//

#ifndef HIVE_DRIVER_SUPPORT_H
#define HIVE_DRIVER_SUPPORT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace hive {

using Arguments = std::vector<std::string>;

/// Prints each error in \p E as "TOOL: error: MESSAGE".
void printErrors(llvm::StringRef Tool, llvm::Error E);

/// Returns \p Args with each @FILE replaced by the arguments in FILE.
llvm::Expected<Arguments> expandResponseFiles(llvm::ArrayRef<char *> Args);

/// Runs \p Program, with its arguments in a response file if they are too long
/// for the system, and returns its exit status. The files \p Out and \p Err, if
/// given, take its two streams.
llvm::Expected<int> runAndWait(llvm::StringRef Program, const Arguments &Args,
                               llvm::StringRef Out = "",
                               llvm::StringRef Err = "");

/// Replaces this process with \p Program. Returns only on failure.
llvm::Error replaceProcess(llvm::StringRef Program, const Arguments &Args);

} // namespace hive

#endif
