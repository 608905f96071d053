//===- AArch64.cpp - Static programs on Hive's build of musl --------------===//
//
// Clang is told -nostdlib, since only the records say whether the host is
// masked, and so which start files and libraries it needs.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/Instances.h"
#include "driver/ld/Target.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hive {
namespace {

class AArch64 final : public Target {
public:
  explicit AArch64(const Job &Link) : Target(Link) {}

  StringRef name() const override { return "aarch64"; }
  StringRef labels() const override { return "tags"; }
  uint64_t pageSize() const override { return uint64_t{1} << 16; }
  bool listsGates() const override { return true; }
  bool linksEveryProgram() const override { return true; }

  std::string hostLibrary(const Partition &Split) const override {
    return Split.MaskHost ? "libhive-host-masked.a" : "libhive-host.a";
  }
  std::string surveyHostLibrary(const Partition &Split) const override {
    return Split.MaskHost ? "libhive-survey-host-masked.a"
                          : Target::surveyHostLibrary(Split);
  }
  std::string domainLibrary(const Domain &D) const override {
    if (D.hasInstances())
      return instancesLibrary(D);
    return ("libhive-domain-" + schemeName(D.Masks) + ".a").str();
  }
  Error checkInstances(const Survey &Found) const override {
    return checkTagsForInstances(Found.Split);
  }

  Error checkCommand() const override;
  Error explainRejection(const Survey &Found) const override;
  Arguments trialArguments() const override;
  Expected<Arguments> complete(const Survey &Found,
                               const Arguments &Inputs) const override;
};

} // namespace

static constexpr StringLiteral ProfileRuntime = "libclang_rt.profile.a";

/// Clang looks for it in its own folders, which have none for musl.
static bool isProfileRuntime(StringRef Arg) {
  return sys::path::filename(Arg) == ProfileRuntime;
}

/// Whether \p Arg names a library that is linked last, in the host's variant.
static bool isFromSysroot(StringRef Arg) {
  return Arg == "-lc" || isProfileRuntime(Arg);
}

Error AArch64::checkCommand() const {
  StringRef Option =
      Link.Command.find({"shared", "Bshareable", "pie", "pic-executable"});
  if (Option.empty())
    return Error::success();
  return createStringError("'" + Option +
                           "' is not supported on AArch64: programs are "
                           "static and have a fixed address");
}

Error AArch64::explainRejection(const Survey &Found) const {
  std::string Files;
  for (const Record &Unit : Found.Records)
    if (Unit.Assembly)
      Files += "\n>>> " + Unit.File + " is assembly";
  if (Files.empty())
    return Error::success();
  return createStringError(
      "on AArch64 a domain's assembly must be masked by hand" + Files +
      "\n>>> most libraries can be configured to use C in its place");
}

Arguments AArch64::trialArguments() const {
  Arguments Args{"-static"};
  if (Link.Options.StartFiles)
    Args.emplace_back("--undefined=main");
  std::remove_copy_if(Link.Command.Args.begin(), Link.Command.Args.end(),
                      std::back_inserter(Args), isFromSysroot);
  return Args;
}

Expected<Arguments> AArch64::complete(const Survey &Found,
                                      const Arguments &Inputs) const {
  std::string Folder = Found.Split.MaskHost ? "aarch64/sysroot/lib-masked"
                                            : "aarch64/sysroot/lib";
  Arguments Args{"-static"};
  if (Found.Split.MaskHost)
    Args.push_back("-L" + Link.Hive.path(Folder));
  Error Missing = Error::success();
  auto Add = [&](bool Wanted, ArrayRef<StringRef> Names) {
    for (StringRef Name : Names)
      if (Wanted && !Missing)
        Missing = Link.Hive.require(Folder + "/" + Name)
                      .moveInto(Args.emplace_back());
  };

  Add(Link.Options.StartFiles, {"crt1.o", "crti.o", "crtbegin.o"});
  std::remove_copy_if(Inputs.begin(), Inputs.end(), std::back_inserter(Args),
                      isFromSysroot);
  Add(any_of(Inputs, isProfileRuntime), {ProfileRuntime});
  Add(Link.Options.Libc || is_contained(Inputs, "-lc"), {"libc.a"});
  Add(Link.Options.Builtins, {"libclang_rt.builtins.a"});
  Add(Link.Options.StartFiles, {"crtend.o", "crtn.o"});
  if (Missing)
    return Missing;

  Args.insert(Args.end(),
              {"--no-dynamic-linker", "-z", "norelro",
               // The other kind of veneer has an address amid the code.
               "--pic-veneer"});
  return Args;
}

std::unique_ptr<Target> createAArch64(const Job &Link) {
  return std::make_unique<AArch64>(Link);
}

} // namespace hive
