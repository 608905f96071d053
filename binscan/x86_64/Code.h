//===- Code.h - Searches every executable page ------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_X86_64_CODE_H
#define HIVE_BINSCAN_X86_64_CODE_H

#include "Decoder.h"
#include "Forbidden.h"

#include "binscan/Program.h"

namespace hive::scan::x86 {

/// Why a sequence is not a gate's own.
enum class Fault {
  /// It starts outside the trusted code.
  Untrusted,
  /// It is not an instruction of that code, decoded from its start.
  Hidden,
  /// No check follows it.
  Unchecked
};

/// Reports the forbidden sequences in \p Run, in order of address, apart from
/// the gates' own wrpkru and xrstor.
void searchRun(const CodeRun &Run, Range Trusted, const Decoder &MC,
               llvm::function_ref<void(const Sequence &, Fault)> Report);

/// The same, for all that \p P maps executable.
std::vector<Sequence> findViolations(const Program &P);

} // namespace hive::scan::x86

#endif
