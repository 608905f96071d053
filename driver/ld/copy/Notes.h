//===- Notes.h - Renames what records mention -------------------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_NOTES_H
#define HIVE_DRIVER_LD_COPY_NOTES_H

#include "driver/ld/copy/ObjectEditor.h"

namespace hive {

/// Renames an object's global symbols, and makes its record and summary agree.
/// In those, the domain \p From becomes \p To.
llvm::Error renameWithNotes(ObjectEditor &Edits, const Inventory &Contents,
                            Renamer Rename, llvm::StringRef From = "",
                            llvm::StringRef To = "");

} // namespace hive

#endif
