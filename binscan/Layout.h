//===- Layout.h - Checks where things are mapped ----------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_LAYOUT_H
#define HIVE_BINSCAN_LAYOUT_H

#include "Program.h"
#include "Violation.h"

namespace hive::scan {

/// Checks the segments, windows, doors and gates. The rules for instructions
/// prove nothing, and may not be applied, unless this finds no violation.
Violations checkLayout(const Program &P);

} // namespace hive::scan

#endif
