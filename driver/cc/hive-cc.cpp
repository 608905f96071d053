//===- hive-cc.cpp - The compiler driver ----------------------------------===//
//
// Translates Hive's options and hands over to Clang. Clang decides what to
// compile and whether to link, and runs hive-ld as its linker.
//
//===----------------------------------------------------------------------===//

#include "driver/Installation.h"
#include "driver/cc/Options.h"
#include "format/Libraries.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace hive;

static constexpr StringLiteral Usage =
    R"(Usage: hive-cc [options] file...

Compiles and links C programs that are split into isolated domains.

  --target=TARGET       aarch64, x86_64 or a Linux triple (default: this machine)
  -fhive-domain=NAME    Put unannotated functions and variables in domain NAME
  -fhive-entry=GLOB,... Make the matching functions entries of that domain
  -fhive-host-integrity Protect the host's code pointers too
  -fhive-kernel=LEVEL   Defences against system calls: strict, filtered (default),
                        unfiltered, or debug, which has none and allows debuggers
  -fhive-library[=FLAG] Compile a part of a library that domains get copies of
  -fhive-link=NAME:FILE Give domain NAME a private copy of that library's archive
  -fhive-masks=SCHEME   tuned (default), or bfxil: the HiveTEE paper's masks
  -fhive-mask-host      Mask the host's accesses too, so it cannot forge a tag
  -fhive-private-copy   Compile a part of the libc that each domain gets a copy of
  -fhive-survey         Link a program that lists violations and does NOT stop them
  -fno-hive-repair      Leave bytes that the x86-64 scanner rejects as they are
  -fno-hive-typed-calls Let a domain's pointers call any address in its code
  -Whive-escape         Warn where a private pointer leaves its domain (default)
  -Werror=hive-escape   Make that an error; -Wno-error=hive-escape never does
  -Wno-hive-escape      Turn that warning off
  -DHIVE_DISABLE        Ignore annotations and the options above: no protection
  -v                    Show the commands that are run
  --help                Show this text
  --version             Show the versions of Hive and Clang

Every other option is Clang's; see 'clang --help'. For C++ hosts, hive-c++ takes
the place of clang++.
)";

static void addPluginOptions(const Options &Opts, Arguments &Args) {
  auto Add = [&](const Twine &Option) {
    Args.push_back(("-fplugin-arg-hive-" + Option).str());
  };
  if (!Opts.Domain.empty())
    Add("domain=" + Opts.Domain);
  if (Opts.DomainFlags)
    Add("flags=" + std::to_string(Opts.DomainFlags));
  for (const std::string &Glob : Opts.Entries)
    Add("entry=" + Glob);
  if (!Opts.Masks.empty())
    Add("masks=" + Opts.Masks);
  if (Opts.Link.MaskHost)
    Add("mask-host");
  if (Opts.Link.HostIntegrity)
    Add("host-integrity");
  if (!Opts.Link.TypedCalls)
    Add("untyped-calls");
  if (Opts.PrivateCopy)
    Add("private-copy");
  if (Opts.Disabled)
    Add("disable");
  for (const std::string &Warning : Opts.Warnings)
    Add(Warning);
}

static void addAArch64Options(const Installation &Hive, Arguments &Args) {
  Args.insert(Args.end(),
              {"--sysroot=" + Hive.path("aarch64/sysroot"),
               // x18 holds the tag.
               "-ffixed-x18",
               // The outlined helpers are host code, and read a host variable.
               "-mno-outline-atomics",
               // GlobalISel gives up on a function that moves the data stack,
               // and its fallback is far slower than FastISel.
               "-fno-global-isel",
               // Domains have no frame pointer, so reports unwind with these.
               "-fasynchronous-unwind-tables", "-fno-pie", "-no-pie",
               // hive-ld adds the start files and the libraries.
               "-nostdlib"});
}

static Expected<Arguments> buildClangArguments(const Options &Opts,
                                               const Installation &Hive) {
  Expected<std::string> Plugin = Hive.require("hive-clang.so");
  if (!Plugin)
    return Plugin.takeError();

  // Each step of a build uses only some of these.
  Arguments Args{"--start-no-unused-arguments",
                 "-isystem",
                 Hive.path("include"),
                 "-fplugin=" + *Plugin,
                 "-fpass-plugin=" + *Plugin,
                 "-fuse-ld=lld",
                 "--ld-path=" + Hive.path("hive-ld")};
  if (!Opts.Triple.empty())
    Args.push_back("--target=" + Opts.Triple);
  // Clang would call it unused in a link with -nostdlib.
  if (Opts.Threads)
    Args.emplace_back("-pthread");
  // A linker cannot generate protected code, so objects carry native code too.
  if (Opts.LTO)
    Args.emplace_back("-ffat-lto-objects");
  addPluginOptions(Opts, Args);
  // The private libc's assembly names its own sections.
  if (Opts.Assembles && !Opts.Domain.empty() && !Opts.PrivateCopy)
    // -Wa would also reach the compiler, which does not know this option.
    Args.insert(Args.end(), {"-Xclangas", "--defsym", "-Xclangas",
                             (AssemblyMark + Opts.Domain + "=1").str()});
  for (const std::string &Path : Opts.PlainLibraries)
    Args.insert(Args.end(), {"-Xlinker", Path});
  if (Opts.Target == Architecture::AArch64)
    addAArch64Options(Hive, Args);
  // ccache hashes this output in place of the -D options, and would otherwise
  // serve the unprotected object to a protected build.
  if (Opts.Disabled && Opts.Preprocess)
    Args.insert(Args.end(), {"-Xpreprocessor", "-include", "-Xpreprocessor",
                             Hive.path("include/hive/unprotected.h")});
  Args.emplace_back("--end-no-unused-arguments");
  append_range(Args, Opts.ForClang);
  return Args;
}

/// CMake takes "hive-" for a cross-compiler's prefix, and for link-time
/// optimisation insists on hive-llvm-ar and hive-llvm-ranlib.
static Error runLLVMTool(StringRef Name, ArrayRef<char *> Args) {
  Expected<std::string> Tool = Installation::findLLVMTool(Name);
  if (!Tool)
    return Tool.takeError();
  return replaceProcess(*Tool, Arguments(Args.begin(), Args.end()));
}

static Expected<int> run(ArrayRef<char *> Argv) {
  StringRef Name = sys::path::filename(Argv.front());
  if (Name.consume_front("hive-") &&
      is_contained({"llvm-ar", "llvm-ranlib"}, Name))
    return runLLVMTool(Name, Argv.drop_front());

  Expected<Arguments> Given = expandResponseFiles(Argv.drop_front());
  if (!Given)
    return Given.takeError();
  Expected<Options> Opts = parseOptions(*Given);
  if (!Opts)
    return Opts.takeError();
  if (Opts->Help) {
    outs() << Usage;
    return 0;
  }

  Expected<std::string> Clang = Installation::findLLVMTool("clang");
  if (!Clang)
    return Clang.takeError();
  Expected<Arguments> Args =
      buildClangArguments(*Opts, Installation(Argv.front(), "../lib/hive"));
  if (!Args)
    return Args.takeError();

  // As with Clang, the program's name chooses the language.
  if (Name.contains("++"))
    Args->insert(Args->begin(), "--driver-mode=g++");

  Opts->Link.exportToEnvironment();
  if (Opts->Version) {
    // Meson takes the first version that it sees for Clang's.
    Expected<int> Status = runAndWait(*Clang, *Args);
    outs() << "hive-cc " HIVE_VERSION "\n";
    return Status;
  }
  if (sys::commandLineFitsWithinSystemLimits(*Clang,
                                             to_vector_of<StringRef>(*Args)))
    return replaceProcess(*Clang, *Args);
  return runAndWait(*Clang, *Args);
}

int main(int Argc, char **Argv) {
  Expected<int> Status = run(ArrayRef(Argv, Argc));
  if (Status)
    return *Status;
  printErrors("hive-cc", Status.takeError());
  return 1;
}
