//===- Record.h - What a translation unit tells the link --------*- C++ -*-===//
//
// The format is described at HIVE_RECORD_SECTION in format/hive_format.h.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LD_RECORD_H
#define HIVE_DRIVER_LD_RECORD_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hive {

enum class Role : uint8_t { Variable, Function, Entry, Host };
enum class MaskScheme : uint8_t { Tuned, Bfxil };
enum class HostCode : uint8_t { None, Plain, Masked };

struct Record {
  struct Domain {
    std::string Name;
    uint32_t Flags = 0;
  };
  struct Symbol {
    std::string Name;
    Role Kind = Role::Host;
    std::string Domain;
    bool Defined = false;
    bool Weak = false;
    /// A source location, or else the unit's file.
    std::string At;
  };
  struct Use {
    std::string Name;
    std::string From;
  };
  struct Exit {
    Use Function;
    bool Called = false;
  };
  struct Constant {
    std::string Section;
    std::vector<std::string> Targets;
  };
  struct Function {
    std::string Name;
  };

  std::string File;
  MaskScheme Masks = MaskScheme::Tuned;
  HostCode Host = HostCode::None;
  std::vector<Domain> Domains, Declared;
  std::vector<Symbol> Symbols;
  std::vector<Use> Uses, Allowed;
  std::vector<Exit> Exits;
  std::vector<Function> Leaves, Taken;
  std::vector<Constant> Constants;
  bool Recovers = false;
  bool HostIntegrity = false;
  /// Absent from a unit with no domain, or from before there were marks.
  std::optional<bool> TypedCalls;
  /// Whether the link step wrote this, for assembly that it placed.
  bool Assembly = false;

  bool knowsLeaf(llvm::StringRef Name) const {
    return llvm::any_of(Leaves,
                        [&](const Function &L) { return L.Name == Name; });
  }

  /// Whether only the code that hive-cc generated from the unit will do.
  bool isProtected() const {
    return !Domains.empty() || Host == HostCode::Masked || HostIntegrity;
  }
};

/// Parses the contents of a record section.
llvm::Expected<std::vector<Record>> parseRecords(llvm::StringRef Section);

} // namespace hive

#endif
