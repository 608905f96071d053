//===- X86_64.cpp - Programs on the system's glibc ------------------------===//
//
// Clang's command line already has the start files and the libraries.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/HostHalf.h"
#include "driver/ld/Instances.h"
#include "driver/ld/Target.h"
#include "driver/ld/repair/Repair.h"

using namespace llvm;

namespace hive {
namespace {

class X86_64 final : public Target {
public:
  explicit X86_64(const Job &Link) : Target(Link) {}

  StringRef name() const override { return "x86_64"; }
  StringRef labels() const override { return "keys"; }
  uint64_t pageSize() const override { return uint64_t{1} << 12; }
  bool listsGates() const override { return false; }
  bool linksEveryProgram() const override { return false; }

  std::string hostLibrary(const Partition &) const override {
    return isDynamic() ? "libhive-host.a" : "libhive-host-static.a";
  }
  std::string domainLibrary(const Domain &D) const override {
    return D.hasInstances() ? instancesLibrary(D) : "libhive-domain.a";
  }
  Error checkInstances(const Survey &Found) const override {
    return checkGuarded(Found);
  }

  Error checkCommand() const override;
  Arguments trialArguments() const override { return Link.Command.Args; }
  Error addHostHalf(StringRef Path, Arguments &Args) const override;
  Expected<Arguments> complete(const Survey &Found,
                               const Arguments &Inputs) const override;
  Error produce(const Survey &Found, Arguments Args,
                StringRef Path) const override;

private:
  /// A -static may be meant for one library, so only this tells.
  bool isDynamic() const {
    return Link.Command.has({"dynamic-linker"}) &&
           !Link.Command.has({"no-dynamic-linker"});
  }
};

} // namespace

Error X86_64::checkCommand() const {
  auto Refuse = [&](ArrayRef<StringRef> Names, StringRef Why) -> Error {
    StringRef Option = Link.Command.find(Names);
    if (Option.empty())
      return Error::success();
    return createStringError("'" + Option +
                             "' is not supported with domains: " + Why);
  };
  return joinErrors(
      Refuse({"shared", "Bshareable"},
             "a shared library cannot hold one; link their objects into the "
             "program, or a static library"),
      Refuse({"N", "omagic", "n", "nmagic"},
             "code, constants and variables need separate pages"));
}

Error X86_64::addHostHalf(StringRef Path, Arguments &Args) const {
  if (!isDynamic())
    return Target::addHostHalf(Path, Args);
  Expected<HostHalf> Host = HostHalf::load(Path);
  if (!Host)
    return Host.takeError();
  if (Error E = Host->addExports(Link.Work, Args))
    return E;
  if (Link.Command.has({"exclude-libs"}))
    return Host->addMembers(Link.Work, Args);
  Args.emplace_back(Path);
  return Error::success();
}

/// These runtimes claim the address space, or read all of it.
static Error checkSanitizers(const Survey &Found) {
  for (const InputFile &File : Found.Files)
    if (StringRef Name = File.container(); Name.consume_front("libclang_rt.")) {
      Name = Name.take_while(isAlpha);
      if (is_contained({"asan", "dfsan", "hwasan", "lsan", "memprof", "msan",
                        "nsan", "tsan", "tysan"},
                       Name))
        return createStringError(
            "the " + Name +
            " runtime cannot share a program with domains; "
            "build with -DHIVE_DISABLE to use it");
    }
  return Error::success();
}

Expected<Arguments> X86_64::complete(const Survey &Found,
                                     const Arguments &Inputs) const {
  if (Error E = checkSanitizers(Found))
    return E;
  Arguments Args = Inputs;
  Args.insert(Args.end(),
              {// Domains call through the GOT, so nobody may write it.
               "-z", "relro", "-z", "now",
               // Only code is executable, and it stays as it was scanned.
               "--rosegment", "-z", "separate-code", "-z", "text"});
  return Args;
}

Error X86_64::produce(const Survey &Found, Arguments Args,
                      StringRef Path) const {
  Args.insert(Args.end(), {"-o", Path.str()});
  if (Error E = Link.Work.link(Args))
    return E;
  if (Link.Options.Repair)
    if (Error E = repairProgram(Path, Args, Link.Work, Link.Options.Verbose))
      return E;
  if (!isDynamic())
    return Error::success();
  Expected<HostHalf> Host =
      HostHalf::load(Link.Hive.path(name() + "/" + hostLibrary(Found.Split)));
  if (!Host)
    return Host.takeError();
  return Host->checkExports(Path, Found.Program);
}

std::unique_ptr<Target> createX86_64(const Job &Link) {
  return std::make_unique<X86_64>(Link);
}

} // namespace hive
