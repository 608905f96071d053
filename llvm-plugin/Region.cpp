//===- Region.cpp - Where unannotated definitions go ----------------------===//

#include "llvm-plugin/Region.h"

using namespace llvm;

namespace hive::frontend {

Expected<EntryPattern> EntryPattern::create(StringRef Text,
                                            clang::SourceLocation Loc) {
  Expected<GlobPattern> Glob = GlobPattern::create(Text);
  if (!Glob)
    return Glob.takeError();
  return EntryPattern{std::move(*Glob),
                      Text.find_first_of("*?[\\") == StringRef::npos, Loc};
}

const EntryPattern *
Region::findEntry(const clang::FunctionDecl &Function) const {
  for (const EntryPattern &Pattern : Entries)
    if (Pattern.Glob.match(Function.getName()) &&
        (Pattern.IsPlainName || Function.isExternallyVisible()))
      return &Pattern;
  return nullptr;
}

} // namespace hive::frontend
