//===- Code.h - Searches every executable page ------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_X86_64_CODE_H
#define HIVE_BINSCAN_X86_64_CODE_H

#include "Forbidden.h"

#include "binscan/Program.h"

namespace hive::scan::x86 {

/// The forbidden sequences in all that \p P maps executable, apart from the
/// gates' own wrpkru and xrstor.
std::vector<Sequence> findViolations(const Program &P);

} // namespace hive::scan::x86

#endif
