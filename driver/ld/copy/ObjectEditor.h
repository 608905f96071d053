//===- ObjectEditor.h - Makes a changed copy of an object -------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_COPY_OBJECTEDITOR_H
#define HIVE_DRIVER_LD_COPY_OBJECTEDITOR_H

#include "driver/ld/Archive.h"
#include "driver/ld/Inventory.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/Support/StringSaver.h"

namespace hive {

/// Gives the new name of a symbol or a section, which may be the old one.
using Renamer = llvm::function_ref<std::string(llvm::StringRef)>;

/// Collects edits, which go by the original's names, and then makes them.
class ObjectEditor {
public:
  ObjectEditor(llvm::MemoryBufferRef Bytes, const Inventory &Contents);

  void renameSection(llvm::StringRef Name, const llvm::Twine &New);
  void removeSection(llvm::StringRef Name);
  /// Adds a section, or replaces its contents.
  void setSection(llvm::StringRef Name, llvm::StringRef Text);

  void renameSymbol(llvm::StringRef Name, const llvm::Twine &New);
  void removeSymbol(llvm::StringRef Name);
  void makeWeak(llvm::StringRef Name);
  void makeStrong(llvm::StringRef Name);
  /// Adds a hidden function, at the absolute address 0.
  void addFunction(const llvm::Twine &Name);

  /// Gives \p From's sections and local symbols to the domain \p To.
  void moveDomain(llvm::StringRef From, llvm::StringRef To);
  void renameGlobals(Renamer Rename);

  llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>> finish() const;

private:
  void addName(llvm::objcopy::NameMatcher &Matcher, llvm::StringRef Name);

  llvm::MemoryBufferRef Bytes;
  const Inventory &Contents;
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Strings{Allocator};
  llvm::objcopy::ConfigManager Config;
};

/// Replaces each ".hive.From" in \p Name with ".hive.To".
std::string replaceDomain(llvm::StringRef Name, llvm::StringRef From,
                          llvm::StringRef To);

} // namespace hive

#endif
