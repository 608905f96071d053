//===- hive-run.cpp - Runs a program where it can be protected ------------===//
//
// Replaces itself with the program or with QEMU, so arguments, streams, the
// environment, signals and the exit status need no forwarding.
//
//===----------------------------------------------------------------------===//

#include "driver/Support.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <elf.h>
#include <sys/auxv.h>

using namespace llvm;
using namespace hive;

/// As for env and timeout, a status that programs seldom use themselves.
static constexpr int CannotRunStatus = 125;

static constexpr StringLiteral Usage =
    R"(Usage: hive-run [--monitor=NAME] PROGRAM [ARGUMENT...]

Runs PROGRAM natively, or under qemu-aarch64 if it needs MTE and there is none.
The exit status is the program's, or 125 if it could not be started.

  --monitor=mte  Memory tags: the default for an AArch64 program
  --monitor=pku  Protection keys: the default for an x86-64 program
  --help         Show this text
  --version      Show Hive's version
)";

namespace {
struct Monitor {
  StringRef Name, Architecture;
  uint16_t Machine;
};
} // namespace

static constexpr Monitor Monitors[] = {{"mte", "AArch64", EM_AARCH64},
                                       {"pku", "x86-64", EM_X86_64}};

static bool hasMemoryTagging() {
  constexpr unsigned long HWCap2MTE = 1UL << 18;
  return Triple(sys::getProcessTriple()).isAArch64() &&
         (getauxval(AT_HWCAP2) & HWCap2MTE) != 0;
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
      Args.insert(Args.begin(), {"-cpu", "max", "--", Program.str()});
      return replaceProcess(*QEMU, Args);
    }
  return createStringError("'" + Program +
                           "' needs AArch64 with MTE, or qemu-aarch64 in PATH "
                           "(Debian's package is qemu-user)");
}

static Error launch(StringRef Program, const Arguments &Args,
                    const Monitor *Wanted) {
  Expected<uint16_t> Machine = readMachine(Program);
  if (!Machine)
    return Machine.takeError();
  if (Wanted && Wanted->Machine != *Machine)
    return createStringError("the monitor '" + Wanted->Name + "' runs " +
                             Wanted->Architecture + " programs, and '" +
                             Program + "' is not one");
  if (*Machine == EM_AARCH64)
    return hasMemoryTagging() ? replaceProcess(Program, Args)
                              : emulate(Program, Args);
  if (*Machine != EM_X86_64 ||
      Triple(sys::getProcessTriple()).getArch() != Triple::x86_64)
    return createStringError("'" + Program +
                             "' is for neither this machine nor AArch64");
  // A program that needs keys says so itself if there are none.
  return replaceProcess(Program, Args);
}

static Error run(ArrayRef<char *> Args) {
  const Monitor *Wanted = nullptr;
  while (!Args.empty() && Args.front()[0] == '-') {
    StringRef Arg = Args.consume_front();
    if (Arg == "--")
      break;
    if (Arg == "--help" || Arg == "--version") {
      outs() << (Arg == "--help" ? Usage.data()
                                 : "hive-run " HIVE_VERSION "\n");
      return Error::success();
    }
    if (!Arg.consume_front("--monitor="))
      return createStringError("unknown option '" + Arg +
                               "'; see 'hive-run --help'");
    Wanted = find_if(Monitors, [&](const Monitor &M) { return M.Name == Arg; });
    if (Wanted == std::end(Monitors))
      return createStringError("unknown monitor '" + Arg +
                               "'; expected 'mte' or 'pku'");
  }
  if (Args.empty())
    return createStringError("no program to run; see 'hive-run --help'");
  return launch(Args.front(), Arguments(Args.begin() + 1, Args.end()), Wanted);
}

int main(int Argc, char **Argv) {
  if (Error E = run(ArrayRef(Argv, Argc).drop_front())) {
    printErrors("hive-run", std::move(E));
    return CannotRunStatus;
  }
  return 0;
}
