//===- CheckRegions.h - Definitions that slip past a pragma -----*- C++ -*-===//

#ifndef HIVE_PLUGIN_CHECKREGIONS_H
#define HIVE_PLUGIN_CHECKREGIONS_H

#include "llvm-plugin/Resolve.h"

namespace hive::frontend {

/// Reports what reads as if it were in a region, but would be left outside.
void checkRegions(const UseGraph &Graph, const Decisions &Placed,
                  const Options &Opts);

} // namespace hive::frontend

#endif
