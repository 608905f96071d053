//===- AssemblyObject.h - Gives assembly a domain's form --------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_ASSEMBLYOBJECT_H
#define HIVE_DRIVER_LD_COPY_ASSEMBLYOBJECT_H

#include "driver/ld/Archive.h"
#include "driver/ld/Survey.h"
#include "llvm/ADT/StringSet.h"

namespace hive {

/// Returns a copy of \p Object that is a part of \p Owner. A common symbol
/// among \p PlacedNames is only a reference.
llvm::Expected<ObjectBytes>
moveIntoDomain(const SurveyedObject &Object, const Domain &Owner,
               const llvm::StringSet<> &PlacedNames);

} // namespace hive

#endif
