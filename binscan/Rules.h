//===- Rules.h - What each architecture checks ------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_RULES_H
#define HIVE_BINSCAN_RULES_H

#include "Program.h"
#include "Scanner.h"
#include "Symbols.h"
#include "Violation.h"

#include <memory>

namespace hive::scan {

/// One architecture's rules, applied to one program.
class Rules {
public:
  virtual ~Rules() = default;

  /// Checks where things are mapped. The rest proves nothing, and may not be
  /// called, unless this finds no violation.
  virtual void checkLayout(Violations &Found) = 0;
  /// Checks all that is mapped executable, and lists it in \p Code.
  virtual void checkCode(Violations &Found, std::vector<ScannedCode> &Code) = 0;
  /// Adds the instruction to each finding of checkCode, in order of address.
  virtual void describe(Finding &F, const Symbols &Names) = 0;
};

std::unique_ptr<Rules> createAArch64Rules(const Program &P);
/// Fails if the tables that the loader reads are damaged.
llvm::Expected<std::unique_ptr<Rules>> createX86Rules(const Program &P);

} // namespace hive::scan

#endif
