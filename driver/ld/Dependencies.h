//===- Dependencies.h - Corrects lld's rule for make ------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_DEPENDENCIES_H
#define HIVE_DRIVER_LD_DEPENDENCIES_H

#include "driver/ld/Target.h"

namespace hive {

/// lld's rule is for the output's name plus \p Suffix. It lists temporary
/// files, whose absence would make a build tool link again every time, and
/// lacks the inputs that those stand for.
llvm::Error correctDependencies(const Job &Link, llvm::StringRef Suffix);

} // namespace hive

#endif
