//===- LinkOptions.h - What hive-cc tells hive-ld ---------------*- C++ -*-===//
//
// Clang runs hive-ld as its linker. Options for it travel in the environment,
// as GCC's do for collect2: Clang counts -Wl as an input, and would link even
// when asked only for its version or a precompiled header.
//
//===----------------------------------------------------------------------===//

#ifndef HIVE_DRIVER_LINKOPTIONS_H
#define HIVE_DRIVER_LINKOPTIONS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstdlib>

namespace hive {

struct LinkOptions {
  /// An archive of which a domain gets a private copy.
  struct Library {
    std::string Domain, Path;
  };

  bool MaskHost = false;
  bool HostIntegrity = false;
  /// Whether a domain's pointers can call only functions of their type.
  bool TypedCalls = true;
  bool StartFiles = true;
  bool Libc = true;
  bool Builtins = true;
  bool Repair = true;
  bool Verbose = false;
  /// Whether violations are listed and let through.
  bool Survey = false;
  /// What -fhive-domain= or -fhive-library names, if the link was given one.
  std::string Domain;
  std::vector<Library> Libraries;
  /// The linker that -fuse-ld or --ld-path names, unless that is lld.
  std::string OtherLinker;
  /// The defences against system calls, by their name in the runtime.
  std::string Kernel = "filtered";

  void exportToEnvironment() const {
    llvm::SmallVector<llvm::StringRef> Words;
    for (auto [Word, Member] : Fields)
      if (this->*Member)
        Words.push_back(Word);
    setenv(Variable, llvm::join(Words, " ").c_str(), /*overwrite=*/1);
    for (auto [Name, Member] : Strings)
      setenv(Name, (this->*Member).c_str(), /*overwrite=*/1);
    std::string Lines;
    for (const Library &L : Libraries)
      Lines += L.Domain + ":" + L.Path + "\n";
    setenv(LibrariesVariable, Lines.c_str(), /*overwrite=*/1);
  }

  static LinkOptions fromEnvironment() {
    LinkOptions Options;
    if (const char *Value = std::getenv(Variable))
      for (auto [Word, Member] : Fields)
        Options.*Member = llvm::is_contained(llvm::split(Value, ' '), Word);
    for (auto [Name, Member] : Strings)
      if (const char *Value = std::getenv(Name))
        Options.*Member = Value;
    if (const char *Value = std::getenv(LibrariesVariable))
      for (llvm::StringRef Line : llvm::split(Value, '\n'))
        if (auto [Domain, Path] = Line.split(':'); !Path.empty())
          Options.Libraries.push_back({Domain.str(), Path.str()});
    return Options;
  }

private:
  static constexpr const char *Variable = "HIVE_LD_OPTIONS";
  static constexpr const char *LibrariesVariable = "HIVE_LD_LIBRARIES";
  static constexpr std::pair<const char *, std::string LinkOptions::*>
      Strings[] = {{"HIVE_LD_LINKER", &LinkOptions::OtherLinker},
                   {"HIVE_LD_KERNEL", &LinkOptions::Kernel},
                   {"HIVE_LD_DOMAIN", &LinkOptions::Domain}};
  static constexpr std::pair<llvm::StringRef, bool LinkOptions::*> Fields[] = {
      {"mask-host", &LinkOptions::MaskHost},
      {"host-integrity", &LinkOptions::HostIntegrity},
      {"typed-calls", &LinkOptions::TypedCalls},
      {"start-files", &LinkOptions::StartFiles},
      {"libc", &LinkOptions::Libc},
      {"builtins", &LinkOptions::Builtins},
      {"repair", &LinkOptions::Repair},
      {"survey", &LinkOptions::Survey},
      {"verbose", &LinkOptions::Verbose}};
};

} // namespace hive

#endif
