//===- hive-run.cpp - Runs a program where it can be protected ------------===//
//
// Replaces itself with the program, with QEMU or with hive-vm, so it has no
// arguments, streams, signals or exit status to forward.
//
//===----------------------------------------------------------------------===//

#include "driver/Installation.h"
#include "driver/Support.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <cstdlib>
#include <elf.h>
#include <sys/auxv.h>

using namespace llvm;
using namespace hive;

/// As for env and timeout, a status that programs seldom use themselves.
static constexpr int CannotRunStatus = 125;

static constexpr StringLiteral Usage =
    R"(Usage: hive-run [--monitor=NAME] [--vm] PROGRAM [ARGUMENT...]

Runs PROGRAM natively, or under qemu-aarch64 if it needs MTE and there is none.
The exit status is the program's, or 125 if it could not be started.

  --monitor=mte  Memory tags: the default for an AArch64 program
  --monitor=pku  Protection keys: the default for an x86-64 program
  --monitor=cca  Realms, for an AArch64 program: in an emulated machine, unless
                 this one has /dev/hive
  --vm           Run on Linux in an emulated machine, whatever this one has
  --help         Show this text
  --version      Show Hive's version
)";

namespace {
struct Monitor {
  StringRef Name, Architecture;
  uint16_t Machine;
};

struct Options {
  const Monitor *Wanted = nullptr;
  bool InVM = false;
};
} // namespace

static constexpr Monitor Monitors[] = {{"mte", "AArch64", EM_AARCH64},
                                       {"pku", "x86-64", EM_X86_64},
                                       {"cca", "AArch64", EM_AARCH64}};

static bool hasMemoryTagging() {
  constexpr unsigned long HWCap2MTE = 1UL << 18;
  return Triple(sys::getProcessTriple()).isAArch64() &&
         (getauxval(AT_HWCAP2) & HWCap2MTE) != 0;
}

static bool hasRealmMonitor() {
  return Triple(sys::getProcessTriple()).isAArch64() &&
         sys::fs::exists("/dev/hive");
}

/// Makes the runtime stop rather than use another monitor. The last setting of
/// an option counts.
static void demandMonitor(StringRef Name) {
  StringRef Others = getenv("HIVE_OPTIONS");
  std::string All =
      (Others + (Others.empty() ? "" : ":") + "monitor=" + Name).str();
  setenv("HIVE_OPTIONS", All.c_str(), /*overwrite=*/1);
}

/// Returns e_machine of the program at \p Path.
static Expected<uint16_t> readMachine(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());

  StringRef Bytes = (*File)->getBuffer();
  auto Field = [&](size_t Offset) {
    return support::endian::read16le(Bytes.data() + Offset);
  };
  if (Bytes.size() < sizeof(Elf64_Ehdr) || !Bytes.starts_with(ELFMAG) ||
      !is_contained({ET_EXEC, ET_DYN}, Field(offsetof(Elf64_Ehdr, e_type))))
    return createStringError("'" + Path + "' is not an ELF program");
  if (!sys::fs::can_execute(Path))
    return createStringError("'" + Path + "' is not executable");
  return Field(offsetof(Elf64_Ehdr, e_machine));
}

static Error emulate(StringRef Program, Arguments Args) {
  for (StringRef Name : {"qemu-aarch64", "qemu-aarch64-static"})
    if (ErrorOr<std::string> QEMU = sys::findProgramByName(Name)) {
      // With any other prefix, QEMU looks paths up under a lock that a fork can
      // copy while it is held. The child then hangs in its first open.
      Args.insert(Args.begin(),
                  {"-cpu", "max", "-L", "/", "--", Program.str()});
      return replaceProcess(*QEMU, Args);
    }
  return createStringError("'" + Program +
                           "' needs AArch64 with MTE, or qemu-aarch64 in PATH "
                           "(Debian's package is qemu-user)");
}

static Error runInVM(const Installation &Files, Arguments Command,
                     StringRef Program, const Arguments &Args) {
  Expected<std::string> VM = Files.require("vm/client.py");
  if (!VM)
    return VM.takeError();
  if (!sys::fs::can_execute("/usr/bin/python3"))
    return createStringError("the emulated machine needs /usr/bin/python3 "
                             "(Debian's package is python3)");
  // hive-vm would look a bare name up in PATH.
  append_values(Command, "--ports", "--",
                ((Program.contains('/') ? "" : "./") + Program).str());
  append_range(Command, Args);
  return replaceProcess(*VM, Command);
}

static Error launch(const Installation &Files, StringRef Program,
                    const Arguments &Args, const Options &Opts) {
  const Monitor *Wanted = Opts.Wanted;
  Expected<uint16_t> Machine = readMachine(Program);
  if (!Machine)
    return Machine.takeError();
  if (Wanted && Wanted->Machine != *Machine)
    return createStringError("the monitor '" + Wanted->Name + "' runs " +
                             Wanted->Architecture + " programs, and '" +
                             Program + "' is not one");
  if (Wanted)
    demandMonitor(Wanted->Name);
  if (Wanted && Wanted->Name == "cca")
    return hasRealmMonitor() && !Opts.InVM
               ? replaceProcess(Program, Args)
               : runInVM(Files, {"--arch=aarch64"}, Program, Args);
  if (*Machine == EM_AARCH64 && Opts.InVM)
    return runInVM(Files, {"--arch=aarch64", "--no-monitor"}, Program, Args);
  if (*Machine == EM_AARCH64)
    return hasMemoryTagging() ? replaceProcess(Program, Args)
                              : emulate(Program, Args);
  if (*Machine != EM_X86_64 ||
      Triple(sys::getProcessTriple()).getArch() != Triple::x86_64)
    return createStringError("'" + Program +
                             "' is for neither this machine nor AArch64");
  if (Opts.InVM)
    return runInVM(Files, {"--arch=x86_64"}, Program, Args);
  // A program that needs keys says so itself if there are none.
  return replaceProcess(Program, Args);
}

static Error run(const Installation &Files, ArrayRef<char *> Args) {
  Options Opts;
  while (!Args.empty() && Args.front()[0] == '-') {
    StringRef Arg = Args.consume_front();
    if (Arg == "--")
      break;
    if (Arg == "--help" || Arg == "--version") {
      outs() << (Arg == "--help" ? Usage.data()
                                 : "hive-run " HIVE_VERSION "\n");
      return Error::success();
    }
    if (Arg == "--vm") {
      Opts.InVM = true;
      continue;
    }
    if (!Arg.consume_front("--monitor="))
      return createStringError("unknown option '" + Arg +
                               "'; see 'hive-run --help'");
    Opts.Wanted =
        find_if(Monitors, [&](const Monitor &M) { return M.Name == Arg; });
    if (Opts.Wanted == std::end(Monitors))
      return createStringError("unknown monitor '" + Arg +
                               "'; expected 'mte', 'pku' or 'cca'");
  }
  if (Args.empty())
    return createStringError("no program to run; see 'hive-run --help'");
  return launch(Files, Args.front(), Arguments(Args.begin() + 1, Args.end()),
                Opts);
}

int main(int Argc, char **Argv) {
  Installation Files(Argv[0], "../lib/hive");
  if (Error E = run(Files, ArrayRef(Argv, Argc).drop_front())) {
    printErrors("hive-run", std::move(E));
    return CannotRunStatus;
  }
  return 0;
}
