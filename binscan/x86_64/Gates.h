//===- Gates.h - The checks that follow a gate's change of keys -*- C++ -*-===//
//
// Anyone can jump to a gate's wrpkru or xrstor, with anything in the registers.
// So what follows must trap unless eax was what the gate would have chosen.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_BINSCAN_X86_64_GATES_H
#define HIVE_BINSCAN_X86_64_GATES_H

#include "Decoder.h"
#include "Forbidden.h"

#include "binscan/Program.h"

namespace hive::scan::x86 {

/// Whether \p S, an instruction of \p Trusted, is followed by its check. \p Run
/// holds all of \p Trusted.
bool isChecked(const Sequence &S, Range Trusted, const CodeRun &Run,
               const Decoder &MC);

} // namespace hive::scan::x86

#endif
