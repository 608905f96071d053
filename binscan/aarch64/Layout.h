//===- Layout.h - Checks segments, windows and gates ------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_AARCH64_LAYOUT_H
#define HIVE_BINSCAN_AARCH64_LAYOUT_H

#include "binscan/Program.h"
#include "binscan/Violation.h"

namespace hive::scan::aarch64 {

void checkLayout(const Program &P, Violations &Found);

} // namespace hive::scan::aarch64

#endif
