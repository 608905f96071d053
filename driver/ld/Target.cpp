//===- Target.cpp - How the link differs between architectures ------------===//

#include "driver/ld/Target.h"
#include "driver/ld/HostHalf.h"

using namespace llvm;

namespace hive {

std::unique_ptr<Target> Target::create(const Job &Link) {
  return StringRef(Link.Command.Emulation).starts_with("aarch64")
             ? createAArch64(Link)
             : createX86_64(Link);
}

Error Target::addHostHalf(StringRef Path, Arguments &Args) const {
  Expected<HostHalf> Host = HostHalf::load(Path);
  if (!Host)
    return Host.takeError();
  Host->addWraps(Args);
  Args.emplace_back(Path);
  return Error::success();
}

Error Target::produce(const Survey &, Arguments Args, StringRef Path) const {
  Args.insert(Args.end(), {"-o", Path.str()});
  return Link.Work.link(Args);
}

} // namespace hive
