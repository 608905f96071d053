//===- Target.h - How the link differs between architectures ----*- C++ -*-===//

#ifndef HIVE_DRIVER_LD_TARGET_H
#define HIVE_DRIVER_LD_TARGET_H

#include "driver/Installation.h"
#include "driver/LinkOptions.h"
#include "driver/ld/LinkCommand.h"
#include "driver/ld/Survey.h"

namespace hive {

/// What one run of hive-ld is given.
struct Job {
  const Installation &Hive;
  const Workspace &Work;
  LinkCommand &Command;
  const LinkOptions &Options;
};

class Target {
public:
  static std::unique_ptr<Target> create(const Job &Link);
  virtual ~Target() = default;

  /// Names its folder of libraries, and its linker script.
  virtual llvm::StringRef name() const = 0;
  /// What the hardware tells domains apart by, in the plural.
  virtual llvm::StringRef labels() const = 0;
  /// The largest page that a kernel may use.
  virtual uint64_t pageSize() const = 0;
  /// Whether the note gives the gates' addresses.
  virtual bool listsGates() const = 0;
  /// Whether a program with no domain is laid out and scanned too.
  virtual bool linksEveryProgram() const = 0;

  /// The archives in its folder that have the host half and a private libc.
  virtual std::string hostLibrary(const Partition &Split) const = 0;
  virtual std::string domainLibrary(const Domain &D) const = 0;
  static const char *instancesLibrary(const Domain &D) {
    return D.isSandbox() ? "libhive-domain-sandbox.a"
                         : "libhive-domain-instances.a";
  }
  static constexpr const char *TrustedLibrary = "libhive-trusted.a";
  std::string trustedArchive() const {
    return Link.Hive.path(name() + "/" + TrustedLibrary);
  }

  /// What -fhive-survey adds to each half of the runtime.
  static constexpr const char *SurveyTrustedLibrary =
      "libhive-survey-trusted.a";
  virtual std::string surveyHostLibrary(const Partition &) const {
    return "libhive-survey-host.a";
  }

  /// Refuses a command whose result Hive could not protect.
  virtual llvm::Error checkCommand() const = 0;
  /// Refuses a program whose instances it could not keep apart.
  virtual llvm::Error checkInstances(const Survey &Found) const = 0;
  /// Says what may be behind the scanner's findings, if anything is known.
  virtual llvm::Error explainRejection(const Survey &) const {
    return llvm::Error::success();
  }
  /// The command line that finds the program's own inputs.
  virtual Arguments trialArguments() const = 0;
  /// Adds the host half, which is the archive at \p Path, to \p Args.
  virtual llvm::Error addHostHalf(llvm::StringRef Path, Arguments &Args) const;
  /// Puts the C library and the target's options around \p Inputs.
  virtual llvm::Expected<Arguments> complete(const Survey &Found,
                                             const Arguments &Inputs) const = 0;
  /// Runs the link, and leaves the program at \p Path.
  virtual llvm::Error produce(const Survey &Found, Arguments Args,
                              llvm::StringRef Path) const;

protected:
  explicit Target(const Job &Link) : Link(Link) {}

  const Job &Link;
};

std::unique_ptr<Target> createAArch64(const Job &Link);
std::unique_ptr<Target> createX86_64(const Job &Link);

} // namespace hive

#endif
