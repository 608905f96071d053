//===- Layout.h - Checks segments and relocations ---------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_X86_64_LAYOUT_H
#define HIVE_BINSCAN_X86_64_LAYOUT_H

#include "Dynamic.h"

#include "binscan/Program.h"
#include "binscan/Violation.h"

namespace hive::scan::x86 {

void checkLayout(const Program &P, const Dynamic &Loader, Violations &Found);

} // namespace hive::scan::x86

#endif
