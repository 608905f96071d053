//===- Workspace.h - Temporary files, and running lld -----------*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_WORKSPACE_H
#define HIVE_DRIVER_LD_WORKSPACE_H

#include "driver/Support.h"
#include "llvm/ADT/SmallString.h"

namespace hive {

/// A temporary folder for the files of one link, removed with this object.
class Workspace {
public:
  Workspace(std::string Lld, bool Verbose)
      : Lld(std::move(Lld)), Verbose(Verbose) {}
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  llvm::Error create();

  /// Returns a path in the folder, for a file that a signal will also remove.
  std::string file(const llvm::Twine &Name) const;

  /// Whether \p Text has the path of such a file in it.
  bool isMentionedIn(llvm::StringRef Text) const;

  /// Runs lld, which prints its own messages.
  llvm::Error link(const Arguments &Args) const;

  /// Runs another linker likewise.
  llvm::Error linkWith(llvm::StringRef Linker, const Arguments &Args) const;

  /// Runs lld and returns its output. If it fails, that is a LinkFailure.
  llvm::Expected<std::string> linkQuietly(const Arguments &Args) const;

private:
  llvm::Error run(llvm::StringRef Linker, const Arguments &Args,
                  llvm::StringRef Out = "", llvm::StringRef Err = "") const;

  std::string Lld;
  bool Verbose;
  llvm::SmallString<128> Folder;
};

/// lld's own account of why it failed.
class LinkFailure : public llvm::ErrorInfo<LinkFailure> {
public:
  static char ID;
  explicit LinkFailure(std::string Messages) : Messages(std::move(Messages)) {}
  void log(llvm::raw_ostream &OS) const override { OS << Messages; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

private:
  std::string Messages;
};

/// A failure that has been explained on stderr already.
class ReportedError : public llvm::ErrorInfo<ReportedError> {
public:
  static char ID;
  void log(llvm::raw_ostream &OS) const override { OS << "the link failed"; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

} // namespace hive

#endif
